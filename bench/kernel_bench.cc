// The fused training step and inference, against the same core's peak rate of multiply-adds.

#include "absl/strings/str_format.h"
#include "bench/fma_peak.h"
#include "bench/timing.h"
#include "core/engine/cpu/cpu_engine.h"
#include "core/engine/predictor.h"
#include "core/engine/streams.h"
#include "core/physics/physics.h"
#include "core/train/optimizer.h"
#include "core/train/paper_method.h"

namespace transect::bench {
namespace {

constexpr int kPoints = 4096;

// A row of a matrix product costs two operations a weight. A layer needs three products: forward,
// the weights' gradient and, unless it reads the coordinates, its input's gradient. Activations,
// gates, the equations and padding count for nothing.
double UsefulOperationsPerPoint(const Objective& objective) {
  const ParameterLayout layout(objective.ansatz);
  double operations = 0;
  for (int i = 0; i < std::ssize(layout.layers); ++i) {
    operations += (i <= layout.first_hidden ? 2 : 3) * 2.0 * layout.layers[i].inputs *
                  layout.layers[i].outputs;
  }
  return operations * StreamsOf(objective.ansatz.graph, objective.terms).size();
}

void Measure(const std::string& physics, int width) {
  const size_t fields = FindPhysics(physics)->fields.size();
  Problem problem = {.physics = physics,
                     .region = {{0, 0.25}, {0, 1}},
                     .drift = {0, 0},
                     .solved = std::vector(fields, true),
                     .coordinates = {{}, {}},
                     .measurements = std::vector<std::vector<float>>(fields)};
  if (physics == "euler") problem.solved = {true, true, false, false, true};
  TrainOptions options = *Preset("paper", physics);
  options.architecture.width = width;
  options.points = kPoints;
  const std::unique_ptr<Method> method = PaperMethod(problem, options);
  const Objective objective = {method->objective().ansatz,
                               {method->objective().terms[kPhysicsTerm]}};
  std::vector<float> parameters = method->InitialParameters(Random(0));
  Optimizer optimizer(options.optimizer, method->traits().adam_epsilon,
                      ParameterLayout(objective.ansatz));
  StepInput input = {.batches = std::vector<Batch>(2)};
  method->Plan(parameters)(0, Random(1), input);
  const std::span<const Batch> batches = std::span(input.batches).subspan(kPhysicsTerm);
  LossAndGradient result;
  const auto step = [&](Engine& engine) {
    engine.Evaluate(parameters, input.controls, batches, result);
    optimizer.Step(result.gradient, input.learning_rate, parameters);
    return kPoints;
  };

  for (const cpu::Kernels& kernels : cpu::SupportedKernels()) {
    const auto engine = cpu::NewEngine(objective, 1, kernels);
    const auto pair = cpu::NewEngine(objective, 2, kernels);
    const std::vector<double> rates =
        Rates({[&] { return SpinOnMultiplyAdds(kernels); }, [&] { return step(*engine); },
               [&] { return step(*pair) + step(*pair) + step(*pair) + step(*pair); }});
    absl::PrintF("4x%-3d %-6s %-7s %10.3f %10.1f %9.1f%% %11.2fx\n", width, physics,
                 kernels.instruction_set, rates[1] / 1e6, rates[0] / 1e9,
                 100 * rates[1] * UsefulOperationsPerPoint(objective) / rates[0],
                 rates[2] / rates[1]);
  }
  const Predictor predictor({objective.ansatz, {parameters}});
  absl::PrintF(
      "4x%-3d %-6s inference %8.3f\n", width, physics,
      Rates({[&] { return predictor.Predict(batches[0].coordinates)[0].size(); }})[0] / 1e6);
}

}  // namespace
}  // namespace transect::bench

int main() {
  absl::PrintF("network      set     Mpoints/s  peak GF/s    of peak  two threads\n");
  transect::bench::Measure("euler", 16);
  transect::bench::Measure("mhd", 32);
  transect::bench::Measure("mhd", 48);
}
