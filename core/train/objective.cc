#include "core/train/objective.h"

#include <algorithm>

#include "core/physics/equation_options.h"
#include "core/physics/physics.h"
#include "core/symbolic/vector_calculus.h"

namespace transect {
namespace {

// Grows as `squared` while that is small, and as its root beyond `scale`: shocks and outliers count
// by their size, not its square.
Expr PseudoHuber(Expr squared, double scale) {
  // This form does not cancel for small arguments.
  return 2 * squared / (1 + Sqrt(1 + squared / (scale * scale)));
}

// Maps the region, as the problem's frame sees it, to [-1, 1] in space and half that in time.
std::vector<Expr> Features(const Problem& problem, Graph& graph) {
  const Interval time = problem.region[0];
  std::vector<Expr> features;
  for (int axis = 0; axis < graph.axes(); ++axis) {
    const double center = problem.region[axis].center() + problem.drift[axis] * time.center();
    const double length =
        problem.region[axis].length() + std::abs(problem.drift[axis]) * time.length();
    features.push_back((Expr::Leaf(graph, Op::kCoordinate, axis) - center) *
                       ((axis == 0 ? 1 : 2) / length));
  }
  return features;
}

// Each solved field is its mean plus an output of the network; a positive one, times its
// exponential.
std::vector<Expr> Fields(const Problem& problem, std::span<const FieldStatistics> statistics,
                         Ansatz& ansatz) {
  const std::vector<Field>& kinds = FindPhysics(problem.physics)->fields;
  std::vector<Expr> fields(kinds.size());
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (!problem.solved[i]) continue;
    const Expr output = Expr::Leaf(ansatz.graph, Op::kOutput, ansatz.outputs++);
    double mean = statistics[i].mean;
    if (const int component = kinds[i].component; component != Field::kScalar) {
      mean = 0;
      for (int k = 0; k < 3; ++k)
        mean += statistics[i - component + k].mean * problem.measurement_axes[k][component];
    }
    fields[i] =
        kinds[i].positive ? std::max(mean, statistics[i].spread) * Exp(output) : mean + output;
  }
  return fields;
}

Expr DataLoss(const Problem& problem, std::span<const FieldStatistics> statistics,
              std::span<const Expr> fields, Graph& graph) {
  const std::vector<Field>& kinds = FindPhysics(problem.physics)->fields;
  Expr loss;
  for (int i = 0; i < std::ssize(kinds); ++i) {
    if (statistics[i].count == 0) continue;
    Expr predicted = fields[i];
    if (const int component = kinds[i].component; component != Field::kScalar) {
      predicted = 0;
      for (int k = 0; k < 3; ++k)
        predicted += problem.measurement_axes[component][k] * fields[i - component + k];
    }
    const Expr misfit = predicted - Expr::Leaf(graph, Op::kInput, MeasurementColumn(i));
    constexpr double kScale = 0.02;
    const double scale = std::max(kScale, statistics[i].noise);
    loss += Expr::Leaf(graph, Op::kInput, WeightColumn(i)) * Square(kScale / scale) *
            PseudoHuber(Square(misfit), scale);
  }
  return loss;
}

Expr PhysicsLoss(const Problem& problem, const TrainOptions& options, std::span<const Expr> fields,
                 Graph& graph) {
  const EquationOptions equations = {.gamma = problem.gamma,
                                     .viscosity = Expr::Leaf(graph, Op::kControl, kViscosity)};
  const Expr residual = SumOfSquares(FindPhysics(problem.physics)->residuals(fields, equations));
  // Total variation keeps the regions that no sample constrains flat.
  Expr variation;
  for (Expr field : fields) variation += SumOfSquares(Grad(field));
  return options.physics_weight * (PseudoHuber(residual, 0.1) + 3e-3 * Sqrt(variation + 1e-4));
}

}  // namespace

Objective BuildObjective(const Problem& problem, std::span<const FieldStatistics> statistics,
                         const TrainOptions& options) {
  Objective objective = {.ansatz = {.architecture = options.architecture,
                                    .graph = Graph(static_cast<int>(problem.region.size()))}};
  Ansatz& ansatz = objective.ansatz;
  Graph& graph = ansatz.graph;
  ansatz.features = NodesIn(graph, Features(problem, graph));
  const std::vector<Expr> fields = Fields(problem, statistics, ansatz);
  ansatz.fields = NodesIn(graph, fields);
  objective.terms.push_back(DataLoss(problem, statistics, fields, graph).NodeIn(graph));
  if (options.physics_weight > 0)
    objective.terms.push_back(PhysicsLoss(problem, options, fields, graph).NodeIn(graph));
  return objective;
}

}  // namespace transect
