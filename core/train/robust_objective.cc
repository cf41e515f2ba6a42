#include "core/train/robust_objective.h"

#include <algorithm>
#include <cmath>

#include "core/physics/equation_options.h"
#include "core/physics/physics.h"
#include "core/symbolic/vector_calculus.h"
#include "core/train/collocation_sampler.h"
#include "core/train/formulas.h"

namespace transect {
namespace {

// Where each penalty turns from a square to an absolute value, over the spread or amplitude.
constexpr double kMisfitKnee = 0.01;
constexpr double kMisfitKneeInSigmas = 1.3;

constexpr double kGradientKnee = 0.02;
// A residual counts by its square, over an allowance. In a smooth flow that grows with the residual
// itself, which makes the loss a SoftAbs. Among fronts it grows mostly with the gradient: a front's
// residual is then an error of speed, and costs the same however thin the front, while bending a
// plateau to reach a sample, against the equations, costs far more.
constexpr double kLeastAllowance = 0.12;
constexpr double kAllowancePerGradient = 0.63;
constexpr double kAllowancePerResidual = 0.1;
// From this noisiness on, cheap fronts would be spent on fitting the noise.
constexpr double kNoiseThatMimicsFronts = 0.02;
// Beyond this gradient, over the amplitude, variation costs only its logarithm.
constexpr double kSteepGradient = 1.5;
// Makes a physics_weight of 0.01 a good balance.
constexpr double kMisfitWeight = 0.2;

// |x|, rounded off within `knee` of zero, given x^2: the pseudo-Huber loss, in a form that does not
// cancel. Shocks and outliers count by their size, not by its square.
Expr SoftAbs(Expr squared, double knee) { return squared / (knee + Sqrt(knee * knee + squared)); }

// Maps the region, as the problem's frame sees it, to [-1, 1] in space and a little less in time.
std::vector<Expr> Features(const Problem& problem, Graph& graph) {
  const Interval time = problem.region[0];
  std::vector<Expr> features;
  for (int axis = 0; axis < graph.axes(); ++axis) {
    const double center = problem.region[axis].center() + problem.drift[axis] * time.center();
    const double length =
        problem.region[axis].length() + std::abs(problem.drift[axis]) * time.length();
    features.push_back((Expr::Leaf(graph, Op::kCoordinate, axis) - center) *
                       ((axis == 0 ? 1.4 : 2) / length));
  }
  return features;
}

// An output of zero gives the field's mean, and one of order 1 the event's amplitude.
Expr FieldOf(const Problem& problem, const EventStatistics& statistics, int index, Expr output) {
  const Field& kind = FindPhysics(problem.physics)->fields[index];
  const FieldStatistics& field = statistics.fields[index];
  const double gain = std::min(1.0, 2 * statistics.amplitude);
  if (kind.positive) {
    const double typical = std::max(field.mean, field.count > 0 ? field.spread : 0.5);
    return typical * Exp(std::clamp(2 * field.spread / typical, gain, 1.0) * output);
  }
  if (kind.component == Field::kScalar) return field.mean + gain * output;
  double mean = 0;
  for (int k = 0; k < 3; ++k) {
    mean += statistics.fields[index - kind.component + k].mean *
            problem.measurement_axes[k][kind.component];
  }
  return mean + gain * output;
}

Expr PhysicsLoss(const Problem& problem, const EventStatistics& statistics,
                 const TrainOptions& options, std::span<const Expr> fields, Graph& graph) {
  const double per_amplitude_squared = 1 / (statistics.amplitude * statistics.amplitude);
  const EquationOptions equations = {options.equation_form, problem.gamma,
                                     Expr::Leaf(graph, Op::kControl, kViscosity)};
  const Expr residual_squared =
      per_amplitude_squared *
      SumOfSquares(FindPhysics(problem.physics)->residuals(fields, equations));
  Expr gradient_squared;
  for (Expr field : fields) gradient_squared += SumOfSquares(Grad(field));
  gradient_squared = per_amplitude_squared * gradient_squared;

  const double among_fronts =
      statistics.flatness * std::max(0.0, 1 - statistics.noisiness / kNoiseThatMimicsFronts);
  const Expr allowance =
      kLeastAllowance +
      Sqrt(Square(kLeastAllowance) +
           Square(among_fronts * kAllowancePerGradient) * gradient_squared +
           Square(std::lerp(1.0, kAllowancePerResidual, among_fronts)) * residual_squared);
  // Where the samples leave the solution open, this picks a flat one. Being concave, it also
  // prefers one shock to a compression that steepens into it just in time.
  const Expr variation =
      kSteepGradient * Log(1 + SoftAbs(gradient_squared, kGradientKnee) / kSteepGradient);

  return options.physics_weight * Expr::Leaf(graph, Op::kInput, CollocationSampler::kWeightColumn) *
         (residual_squared / allowance +
          Expr::Leaf(graph, Op::kControl, kVariationWeight) * variation);
}

}  // namespace

Objective RobustObjective(const Problem& problem, const EventStatistics& statistics,
                          const TrainOptions& options) {
  Objective objective = {.ansatz = {.architecture = options.architecture,
                                    .graph = Graph(static_cast<int>(problem.region.size()))}};
  Graph& graph = objective.ansatz.graph;
  objective.ansatz.features = NodesIn(graph, Features(problem, graph));
  const auto field_of = [&](int index, Expr output) {
    return FieldOf(problem, statistics, index, output);
  };
  const std::vector<Expr> fields = AddFields(problem, field_of, objective.ansatz);

  const auto misfit = [&](int index, Expr predicted, Expr measured) {
    const FieldStatistics& field = statistics.fields[index];
    const double knee = std::max(kMisfitKnee, kMisfitKneeInSigmas * field.noise / field.spread);
    return kMisfitWeight / Distrust(statistics) *
           SoftAbs(Square((predicted - measured) / field.spread), knee);
  };
  std::vector<Expr> terms = {DataLoss(problem, fields, misfit, graph)};
  if (options.physics_weight > 0) {
    terms.push_back(PhysicsLoss(problem, statistics, options, fields, graph));
  }
  objective.terms = NodesIn(graph, terms);
  return objective;
}

}  // namespace transect
