// The fused engine against LibTorch's autograd in float64, on every instruction set at hand.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/engine/cpu/cpu_engine.h"
#include "core/engine/engine_factory.h"
#include "core/engine/predictor.h"
#include "core/network/parameter_layout.h"
#include "core/physics/equation_options.h"
#include "core/physics/physics.h"
#include "core/symbolic/vector_calculus.h"
#include "core/train/random.h"

namespace transect {
namespace {

using Kind = Architecture::Kind;
using Activation = Architecture::Activation;

struct Scenario {
  std::string name;
  std::string physics = "mhd";
  int axes = 2;
  EquationForm form = EquationForm::kConservative;
  Architecture architecture;
  bool outer_parameters = false;  // Also brings Fourier features and a mixed second derivative.
};

constexpr float kControls[] = {0.01};

Objective MakeObjective(const Scenario& scenario) {
  Objective objective = {
      .ansatz = {.architecture = scenario.architecture, .graph = Graph(scenario.axes)}};
  Ansatz& ansatz = objective.ansatz;
  Graph& graph = ansatz.graph;
  const auto parameter = [&] {
    return Expr::Leaf(graph, Op::kParameter, ansatz.outer_parameters++);
  };

  std::vector<Expr> features(scenario.axes);
  for (int axis = 0; axis < scenario.axes; ++axis) {
    features[axis] = Expr::Leaf(graph, Op::kCoordinate, axis);
  }
  if (scenario.outer_parameters) {
    features[1] = features[1] - parameter() * features[0];
    features.push_back(Sin((3 + parameter()) * features[1]));
  }
  ansatz.features = NodesIn(graph, features);

  const Physics& physics = *FindPhysics(scenario.physics);
  std::vector<Expr> fields;
  for (const Field& field : physics.fields) {
    const Expr output = Expr::Leaf(graph, Op::kOutput, ansatz.outputs++);
    fields.push_back(field.positive ? Exp(output) : output + 0.3);
  }
  ansatz.fields = NodesIn(graph, fields);

  Expr misfit =
      Square(fields[0] - Expr::Leaf(graph, Op::kInput, 0)) + Square(fields[1]) * Detach(fields[4]);
  const Expr viscosity = Expr::Leaf(graph, Op::kControl, 0);
  Expr residual = SumOfSquares(physics.residuals(fields, {scenario.form, 1.4, viscosity}));
  if (scenario.outer_parameters) {
    misfit += Square(fields[2] + parameter());
    residual += Square(Dt(D(fields[0], 1)) + Cos(features[0]) * parameter());
  }
  objective.terms = NodesIn(graph, std::vector{Log(1 + misfit), Sqrt(1 + residual) - 1});
  return objective;
}

Batch RandomBatch(int axes, int size, Random random) {
  const auto column = [&] {
    std::vector<float> values(size);
    for (float& value : values) value = random.Uniform(-1, 1);
    return values;
  };
  Batch batch = {.inputs = {column()}};
  for (int axis = 0; axis < axes; ++axis) batch.coordinates.push_back(column());
  return batch;
}

// No bias is zero and no gain is one.
std::vector<float> RandomParameters(const Ansatz& ansatz, Random random) {
  const ParameterLayout layout(ansatz);
  std::vector<float> parameters = layout.Blank();
  for (float& parameter : parameters) parameter += 0.1 * random.Normal();
  for (const Layer& layer : layout.layers) {
    std::generate_n(&parameters[layer.weights], layer.inputs * layer.outputs,
                    [&] { return random.Normal() / std::sqrt(layer.inputs + layer.outputs); });
  }
  return parameters;
}

double RelativeError(std::span<const float> values, std::span<const float> truth) {
  double error = 0;
  double norm = 1e-300;
  for (size_t i = 0; i < truth.size(); ++i) {
    error += std::pow(values[i] - truth[i], 2);
    norm += std::pow(truth[i], 2);
  }
  return std::sqrt(error / norm);
}

class EngineTest : public testing::TestWithParam<Scenario> {
 protected:
  LossAndGradient Evaluate(Engine& engine) const {
    LossAndGradient result;
    engine.Evaluate(parameters, kControls, batches, result);
    return result;
  }

  // Block by block, since a large block would hide a fault in a small one.
  void ExpectAgreement(const LossAndGradient& result, const LossAndGradient& truth) const {
    constexpr double kTolerance = 1e-4;
    for (size_t term = 0; term < batches.size(); ++term) {
      EXPECT_LT(RelativeError(result.losses[term], truth.losses[term]), kTolerance);
    }
    const auto expect_block = [&](int offset, int size) {
      EXPECT_LT(RelativeError(std::span(result.gradient).subspan(offset, size),
                              std::span(truth.gradient).subspan(offset, size)),
                kTolerance)
          << "parameters from " << offset;
    };
    const ParameterLayout layout(objective.ansatz);
    for (const Layer& layer : layout.layers) {
      expect_block(layer.weights, layer.inputs * layer.outputs);
      expect_block(layer.weights + layer.inputs * layer.outputs, layer.outputs);
      if (layer.gains != Layer::kNoGains) expect_block(layer.gains, layer.outputs);
    }
    for (int i = layout.outer; i < layout.size; ++i) expect_block(i, 1);
  }

  const Objective objective = MakeObjective(GetParam());
  const std::vector<float> parameters = RandomParameters(objective.ansatz, Random(1));
  // Neither is a whole number of tiles.
  const std::vector<Batch> batches = {RandomBatch(GetParam().axes, 7, Random(2)),
                                      RandomBatch(GetParam().axes, 301, Random(3))};
};

TEST_P(EngineTest, AgreesWithAutogradInDoublePrecision) {
  const LossAndGradient truth = Evaluate(*TorchEngineFactory(Precision::kFloat64)(objective, 1));
  for (const cpu::Kernels& kernels : cpu::SupportedKernels()) {
    SCOPED_TRACE(kernels.instruction_set);
    ExpectAgreement(Evaluate(*cpu::NewEngine(objective, 1, kernels)), truth);
  }
  SCOPED_TRACE("LibTorch in single precision");
  ExpectAgreement(Evaluate(*TorchEngineFactory()(objective, 1)), truth);
}

TEST_P(EngineTest, GivesTheSameBitsOnAnyNumberOfThreadsAndWhenReused) {
  const LossAndGradient first = Evaluate(*CpuEngineFactory()(objective, 1));
  const std::unique_ptr<Engine> engine = CpuEngineFactory()(objective, 3);
  for (int repeat = 0; repeat < 3; ++repeat) {
    const LossAndGradient again = Evaluate(*engine);
    EXPECT_EQ(again.gradient, first.gradient);
    EXPECT_EQ(again.losses, first.losses);
  }
}

TEST_P(EngineTest, PredictsTheMedianOfTheMembersFields) {
  const Objective fields = {objective.ansatz, objective.ansatz.fields};
  const std::vector<Batch> points(fields.terms.size(), batches[1]);
  Ensemble ensemble = {objective.ansatz};
  std::vector<LossAndGradient> truths;
  for (int count = 1; count <= 4; ++count) {
    ensemble.members.push_back(RandomParameters(objective.ansatz, Random(count)));
    TorchEngineFactory(Precision::kFloat64)(fields, 1)->Evaluate(ensemble.members.back(), {},
                                                                 points, truths.emplace_back());
    const auto predicted = Predictor(ensemble).Predict(batches[1].coordinates);
    for (size_t field = 0; field < predicted.size(); ++field) {
      std::vector<float> medians;
      for (int point = 0; point < batches[1].size(); ++point) {
        std::vector<float> values(count);
        for (int member = 0; member < count; ++member) {
          values[member] = truths[member].losses[field][point];
        }
        std::ranges::sort(values);
        medians.push_back((values[(count - 1) / 2] + values[count / 2]) / 2);
      }
      EXPECT_LT(RelativeError(predicted[field], medians), 1e-5)
          << count << " members, field " << field;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Scenarios, EngineTest,
    testing::Values(
        Scenario{.name = "Mhd"},
        Scenario{
            .name = "PapersMhd", .form = EquationForm::kPrimitive, .architecture = {.width = 48}},
        Scenario{.name = "PapersEuler",
                 .physics = "euler",
                 .form = EquationForm::kPrimitive,
                 .architecture = {.width = 16}},
        Scenario{.name = "PlainOddWidth", .architecture = {Kind::kPlain, Activation::kTanh, 37, 3}},
        Scenario{.name = "Sigmoid",
                 .architecture = {Kind::kGated, Activation::kTrainableSigmoid, 20, 2}},
        Scenario{.name = "OneLayer", .architecture = {.width = 5, .depth = 1}},
        Scenario{.name = "Wide", .physics = "euler", .architecture = {.width = 100, .depth = 2}},
        Scenario{.name = "TwoDimensions", .axes = 3},
        Scenario{.name = "ThreeDimensions", .axes = 4},
        Scenario{.name = "OuterParameters", .outer_parameters = true}),
    [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace transect
