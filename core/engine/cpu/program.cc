#include "core/engine/cpu/program.h"

#include <algorithm>
#include <utility>

namespace transect::cpu {
namespace {

using Code = Instruction::Code;

Code CodeOf(Op op) {
  switch (op) {
    case Op::kNegate:
      return Code::kNegate;
    case Op::kExp:
      return Code::kExp;
    case Op::kLog:
      return Code::kLog;
    case Op::kSqrt:
      return Code::kSqrt;
    case Op::kSin:
      return Code::kSin;
    case Op::kCos:
      return Code::kCos;
    case Op::kAdd:
      return Code::kAdd;
    case Op::kSubtract:
      return Code::kSubtract;
    case Op::kMultiply:
      return Code::kMultiply;
    default:
      return Code::kDivide;
  }
}

// An instruction whose operands are still nodes.
struct Step {
  Code code;
  int node;
  std::vector<int> operands;
};

int SkipDetach(const Graph& graph, int index) {
  while (graph[index].op == Op::kDetach) index = graph[index].a;
  return index;
}

// One step for each function node, with `uses` counting how often each node is read.
std::vector<Step> Translate(const Graph& graph, const std::vector<int>& order,
                            std::vector<int>& uses) {
  std::vector<Step> steps;
  for (int index : order) {
    const Node& node = graph[index];
    if (Arity(node.op) == 0 || node.op == Op::kDetach) continue;
    Step& step = steps.emplace_back(CodeOf(node.op), index, std::vector{SkipDetach(graph, node.a)});
    if (Arity(node.op) == 2) step.operands.push_back(SkipDetach(graph, node.b));
    for (int operand : step.operands) ++uses[operand];
  }
  return steps;
}

// Merges each product that only one sum reads into that sum, and drops the product's own step.
void FuseProducts(const Graph& graph, std::vector<int>& uses, std::vector<Step>& steps) {
  for (Step& step : steps) {
    if (step.code != Code::kAdd && step.code != Code::kSubtract) continue;
    for (int side : {1, 0}) {
      const int product = step.operands[side];
      if (graph[product].op != Op::kMultiply || uses[product] != 1) continue;
      const Code subtraction = side == 0 ? Code::kMultiplySubtract : Code::kSubtractProduct;
      step.code = step.code == Code::kAdd ? Code::kMultiplyAdd : subtraction;
      step.operands = {SkipDetach(graph, graph[product].a), SkipDetach(graph, graph[product].b),
                       step.operands[1 - side]};
      uses[product] = 0;
      break;
    }
  }
  std::erase_if(steps, [&](const Step& step) { return uses[step.node] == 0; });
}

bool IsShared(Op op) { return op == Op::kConstant || op == Op::kControl || op == Op::kParameter; }

}  // namespace

Program::Program(const Graph& graph, const std::vector<int>& formulas) {
  const std::vector<int> order = graph.Dependencies(formulas);
  std::vector<int> uses(graph.size());
  for (int formula : formulas) ++uses[SkipDetach(graph, formula)];
  std::vector<Step> steps = Translate(graph, order, uses);
  FuseProducts(graph, uses, steps);

  // Slots are reused once their value is dead, so that they stay in the first-level cache.
  std::vector<int> slot_of(graph.size());
  std::vector<int> free_slots;
  const auto allocate = [&](int node) {
    if (free_slots.empty()) free_slots.push_back(std::exchange(size, size + kTilePoints));
    slot_of[node] = free_slots.back();
    free_slots.pop_back();
    return slot_of[node];
  };
  for (int index : order) {
    const Node& node = graph[index];
    if (Arity(node.op) > 0) continue;
    (IsShared(node.op) ? shared_leaves : point_leaves).push_back({node, allocate(index)});
  }
  for (const Step& step : steps) {
    std::uint32_t operands[3] = {};
    std::ranges::transform(step.operands, operands, [&](int node) { return slot_of[node]; });
    for (int node : step.operands) {
      if (--uses[node] == 0 && !IsShared(graph[node].op)) free_slots.push_back(slot_of[node]);
    }
    instructions.emplace_back(step.code, allocate(step.node), operands[0], operands[1],
                              operands[2]);
  }
  for (int formula : formulas) results.push_back(slot_of[SkipDetach(graph, formula)]);
}

AlignedFloats Program::NewSlots() const {
  AlignedFloats slots(size);
  for (const auto& [node, slot] : shared_leaves) {
    std::fill_n(&slots[slot], kTilePoints, node.constant);
  }
  return slots;
}

void Program::SetShared(std::span<const float> controls, std::span<const float> outer_parameters,
                        AlignedFloats& slots) const {
  for (const auto& [node, slot] : shared_leaves) {
    if (node.op == Op::kConstant) continue;
    std::fill_n(&slots[slot], kTilePoints,
                (node.op == Op::kControl ? controls : outer_parameters)[node.a]);
  }
}

}  // namespace transect::cpu
