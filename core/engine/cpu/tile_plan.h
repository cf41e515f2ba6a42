#ifndef TRANSECT_CORE_ENGINE_CPU_TILE_PLAN_H_
#define TRANSECT_CORE_ENGINE_CPU_TILE_PLAN_H_

#include <vector>

#include "core/engine/cpu/program.h"
#include "core/network/ensemble.h"

namespace transect::cpu {

// What happens to a tile on either side of the network, compiled once for a job. Immutable.
struct TilePlan {
  // The Op::kInput column that weighs each point in the gradient: one over the batch's size, or
  // zero for the padding of its last tile.
  static constexpr int kPointWeight = -1;

  // Evaluates `formulas`, which are nodes of the ansatz's graph.
  static TilePlan ForValues(const Ansatz& ansatz, const std::vector<int>& formulas);
  // Evaluates a loss and its gradient.
  static TilePlan ForGradient(const Ansatz& ansatz, int loss);

  // Where the network keeps a Stream's code.
  int StreamIndex(int code) const;

  std::vector<Stream> streams;
  JetShape shape;
  int outer_parameters = 0;
  // Results: the network's inputs, [stream][feature].
  Program before;
  // Results: the formulas; or the loss, its gradient with respect to the outer parameters, and that
  // with respect to the network's outputs, [stream][output].
  Program after;
  // Results: the part of the outer parameters' gradient that comes through the network's inputs.
  // Empty if those do not depend on them.
  Program through_inputs;
};

}  // namespace transect::cpu

#endif  // TRANSECT_CORE_ENGINE_CPU_TILE_PLAN_H_
