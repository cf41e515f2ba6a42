// Times the fused training step and inference on the paper's two networks, beside the same core's
// peak rate of multiply-adds. Prints a line of JSON for each, which bench/speed.py reads.

#include <numeric>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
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

// The region of the paper's shock tubes, with no samples.
Problem EmptyProblem(const std::string& physics) {
  const size_t fields = FindPhysics(physics)->fields.size();
  return {.physics = physics,
          .region = {{0, 0.25}, {0, 1}},
          .drift = {0, 0},
          .solved = physics == "euler" ? std::vector{true, true, false, false, true}
                                       : std::vector(fields, true),
          .coordinates = {{}, {}},
          .measurements = std::vector<std::vector<float>>(fields)};
}

Batch CollocationPoints(const Method& method, int step) {
  StepInput input = {.batches = std::vector<Batch>(2)};
  method.Plan({})(step, Random(1), input);
  return input.batches[kPhysicsTerm];
}

double ScheduledPoints(const Method& method) {
  constexpr int kStride = 1500;  // Divides every stage.
  double points = 0;
  for (int step = 0; step < method.traits().steps; step += kStride) {
    points += kStride * CollocationPoints(method, step).size();
  }
  return points;
}

std::string List(const std::vector<float>& values) {
  return "[" +
         absl::StrJoin(
             values, ",",
             [](std::string* text, float value) { absl::StrAppendFormat(text, "%.9g", value); }) +
         "]";
}

void Measure(const std::string& physics) {
  const Problem problem = EmptyProblem(physics);
  TrainOptions options = *Preset("paper", physics);
  const double scheduled_points = ScheduledPoints(*PaperMethod(problem, options));
  options.points = kPoints;
  const std::unique_ptr<Method> method = PaperMethod(problem, options);
  const Objective objective = {method->objective().ansatz,
                               {method->objective().terms[kPhysicsTerm]}};
  const std::vector<Batch> batches = {CollocationPoints(*method, 0)};
  const std::vector<float> initial = method->InitialParameters(Random(0));

  // What a peer needs in order to check that it computes the same thing.
  LossAndGradient result;
  cpu::NewEngine(objective, 1, cpu::BestKernels())->Evaluate(initial, {}, batches, result);
  absl::PrintF(
      R"({"physics":"%s","width":%d,"outputs":%d,"parameters":%s,"points":[%s,%s],"loss":%.9g,)",
      physics, options.architecture.width, objective.ansatz.outputs, List(initial),
      List(batches[0].coordinates[0]), List(batches[0].coordinates[1]),
      std::reduce(result.losses[0].begin(), result.losses[0].end(), 0.0) / kPoints);

  std::vector<float> parameters = initial;
  Optimizer optimizer(options.optimizer, method->traits().adam_epsilon,
                      ParameterLayout(objective.ansatz));
  const auto take_steps = [&](Engine& engine) {
    constexpr int kSteps = 8;
    for (int i = 0; i < kSteps; ++i) {
      engine.Evaluate(parameters, {}, batches, result);
      optimizer.Step(result.gradient, options.learning_rate, parameters);
    }
    return kSteps * kPoints;
  };
  std::vector<std::string> rows;
  for (const cpu::Kernels& kernels : cpu::SupportedKernels()) {
    const auto one = cpu::NewEngine(objective, 1, kernels);
    const auto two = cpu::NewEngine(objective, 2, kernels);
    const std::vector<double> rates =
        Rates({[&] { return SpinOnMultiplyAdds(kernels); }, [&] { return take_steps(*one); },
               [&] { return take_steps(*two); }},
              2);
    rows.push_back(absl::StrFormat(R"({"name":"%s","peak":%g,"step":%g,"two_threads":%g})",
                                   kernels.instruction_set, rates[0], rates[1], rates[2]));
  }
  const Predictor predictor({objective.ansatz, {initial}});
  const double inference =
      Rates({[&] { return predictor.Predict(batches[0].coordinates)[0].size(); }})[0];
  absl::PrintF(R"("operations":%g,"scheduled_points":%g,"inference":%g,"instruction_sets":[%s]})"
               "\n",
               UsefulOperationsPerPoint(objective), scheduled_points, inference,
               absl::StrJoin(rows, ","));
}

}  // namespace
}  // namespace transect::bench

int main() {
  transect::bench::Measure("euler");
  transect::bench::Measure("mhd");
}
