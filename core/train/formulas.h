#ifndef TRANSECT_CORE_TRAIN_FORMULAS_H_
#define TRANSECT_CORE_TRAIN_FORMULAS_H_

#include <functional>
#include <span>
#include <vector>

#include "core/network/ensemble.h"
#include "core/symbolic/expr.h"
#include "core/train/problem.h"

// The parts of an objective that do not depend on the method.

namespace transect {

// Gives each solved field an output of the network, through `map`; the other fields are zero.
// Records them in the ansatz, and returns them.
std::vector<Expr> AddFields(const Problem& problem,
                            const std::function<Expr(int field, Expr output)>& map, Ansatz& ansatz);

// A sample's loss: the sum of `penalty` over the fields that it measured, with vectors turned to
// the measurement axes. It reads the columns that MeasurementSampler fills.
Expr DataLoss(const Problem& problem, std::span<const Expr> fields,
              const std::function<Expr(int field, Expr predicted, Expr measured)>& penalty,
              Graph& graph);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_FORMULAS_H_
