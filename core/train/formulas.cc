#include "core/train/formulas.h"

#include "core/physics/physics.h"
#include "core/train/measurement_sampler.h"

namespace transect {

std::vector<Expr> AddFields(const Problem& problem,
                            const std::function<Expr(int field, Expr output)>& map,
                            Ansatz& ansatz) {
  std::vector<Expr> fields(problem.solved.size());
  for (int i = 0; i < std::ssize(fields); ++i) {
    if (problem.solved[i]) {
      fields[i] = map(i, Expr::Leaf(ansatz.graph, Op::kOutput, ansatz.outputs++));
    }
  }
  ansatz.fields = NodesIn(ansatz.graph, fields);
  return fields;
}

Expr DataLoss(const Problem& problem, std::span<const Expr> fields,
              const std::function<Expr(int field, Expr predicted, Expr measured)>& penalty,
              Graph& graph) {
  const std::vector<Field>& kinds = FindPhysics(problem.physics)->fields;
  Expr loss;
  for (int i = 0; i < std::ssize(fields); ++i) {
    if (problem.measurements[i].empty()) continue;
    Expr predicted = fields[i];
    if (const int component = kinds[i].component; component != Field::kScalar) {
      predicted = 0;
      for (int k = 0; k < 3; ++k) {
        predicted += problem.measurement_axes[component][k] * fields[i - component + k];
      }
    }
    loss += Expr::Leaf(graph, Op::kInput, WeightColumn(i)) *
            penalty(i, predicted, Expr::Leaf(graph, Op::kInput, MeasurementColumn(i)));
  }
  return loss;
}

}  // namespace transect
