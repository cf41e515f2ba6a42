#include "core/train/robust_objective.h"

#include <algorithm>

#include "core/physics/equation_options.h"
#include "core/physics/physics.h"
#include "core/symbolic/vector_calculus.h"
#include "core/train/collocation_sampler.h"
#include "core/train/field_statistics.h"
#include "core/train/formulas.h"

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

}  // namespace

Objective RobustObjective(const Problem& problem, const TrainOptions& options) {
  const std::vector<FieldStatistics> statistics = DescribeFields(problem);
  const Physics& physics = *FindPhysics(problem.physics);
  Objective objective = {.ansatz = {.architecture = options.architecture,
                                    .graph = Graph(static_cast<int>(problem.region.size()))}};
  Graph& graph = objective.ansatz.graph;
  objective.ansatz.features = NodesIn(graph, Features(problem, graph));
  const std::vector<Expr> fields = AddFields(
      problem,
      [&](int i, Expr output) {
        double mean = statistics[i].mean;
        if (const int component = physics.fields[i].component; component != Field::kScalar) {
          mean = 0;
          for (int k = 0; k < 3; ++k)
            mean += statistics[i - component + k].mean * problem.measurement_axes[k][component];
        }
        return physics.fields[i].positive ? std::max(mean, statistics[i].spread) * Exp(output)
                                          : mean + output;
      },
      objective.ansatz);
  std::vector<Expr> terms = {DataLoss(
      problem, fields,
      [&](int i, Expr predicted, Expr measured) {
        constexpr double kScale = 0.02;
        const double scale = std::max(kScale, statistics[i].noise);
        return Square(kScale / scale) * PseudoHuber(Square(predicted - measured), scale);
      },
      graph)};
  if (options.physics_weight > 0) {
    const EquationOptions equations = {options.equation_form, problem.gamma,
                                       Expr::Leaf(graph, Op::kControl, kViscosity)};
    Expr variation;
    for (Expr field : fields) variation += SumOfSquares(Grad(field));
    terms.push_back(options.physics_weight *
                    Expr::Leaf(graph, Op::kInput, CollocationSampler::kWeightColumn) *
                    (PseudoHuber(SumOfSquares(physics.residuals(fields, equations)), 0.1) +
                     3e-3 * Sqrt(variation + 1e-4)));
  }
  objective.terms = NodesIn(graph, terms);
  return objective;
}

}  // namespace transect
