#ifndef TRANSECT_CORE_ENGINE_CPU_PROGRAM_H_
#define TRANSECT_CORE_ENGINE_CPU_PROGRAM_H_

#include <span>
#include <vector>

#include "core/engine/cpu/aligned_floats.h"
#include "core/engine/cpu/kernels.h"
#include "core/symbolic/graph.h"

namespace transect::cpu {

// Some of a graph's formulas, compiled to instructions on slots that each hold one number for every
// point of a tile. The caller fills the leaves' slots, runs the instructions and reads the results.
// Immutable; the slots are the caller's.
struct Program {
  struct Leaf {
    Node node;
    int slot;  // An offset, as are the results.
  };

  Program() = default;
  Program(const Graph& graph, const std::vector<int>& formulas);

  // Allocates slots, with the constants in place.
  AlignedFloats NewSlots() const;

  // Fills the slots of the Op::kControl and Op::kParameter leaves, which all points share.
  void SetShared(std::span<const float> controls, std::span<const float> outer_parameters,
                 AlignedFloats& slots) const;

  std::vector<Leaf> shared_leaves;  // Constants, controls and parameters.
  std::vector<Leaf> point_leaves;   // The rest.
  std::vector<Instruction> instructions;
  std::vector<int> results;  // The slot of each formula.
  int size = 0;              // Numbers in all the slots.
};

}  // namespace transect::cpu

#endif  // TRANSECT_CORE_ENGINE_CPU_PROGRAM_H_
