#include "core/symbolic/graph.h"

#include <utility>

namespace transect {

int Graph::Insert(const Node& node) {
  if (const int simpler = Simplify(node); simpler != kNone) return simpler;
  Node canonical = node;
  if ((node.op == Op::kAdd || node.op == Op::kMultiply) && node.a > node.b) {
    std::swap(canonical.a, canonical.b);
  }
  const auto [entry, is_new] =
      index_of_.try_emplace({canonical.op, canonical.a, canonical.b, canonical.constant}, size());
  if (is_new) nodes_.push_back(canonical);
  return entry->second;
}

std::vector<int> Graph::Dependencies(const std::vector<int>& roots) const {
  std::vector<bool> needed(nodes_.size());
  for (int root : roots) needed[root] = true;
  for (int index = size() - 1; index >= 0; --index) {
    if (!needed[index]) continue;
    const Node& node = nodes_[index];
    if (Arity(node.op) >= 1) needed[node.a] = true;
    if (Arity(node.op) == 2) needed[node.b] = true;
  }
  std::vector<int> result;
  for (int index = 0; index < size(); ++index) {
    if (needed[index]) result.push_back(index);
  }
  return result;
}

bool Graph::Is(int index, double value) const {
  return nodes_[index].op == Op::kConstant && nodes_[index].constant == value;
}

int Graph::Simplify(const Node& node) {
  if (Arity(node.op) == 0) return kNone;
  const Node a = nodes_[node.a];
  const Node b = nodes_[Arity(node.op) == 2 ? node.b : node.a];
  if (a.op == Op::kConstant && b.op == Op::kConstant) {
    // A NaN would break the ordering of `index_of_`.
    const double value = Apply(node.op, a.constant, b.constant);
    return std::isnan(value) ? kNone : Constant(value);
  }
  switch (node.op) {
    case Op::kNegate:
      if (a.op == Op::kNegate) return a.a;
      return a.op == Op::kSubtract ? Insert({Op::kSubtract, a.b, a.a}) : kNone;
    case Op::kLog:
      return a.op == Op::kExp ? a.a : kNone;
    case Op::kAdd:
    case Op::kSubtract:
      return SimplifySum(node);
    case Op::kMultiply:
    case Op::kDivide:
      return SimplifyProduct(node);
    default:
      return kNone;
  }
}

int Graph::SimplifySum(const Node& node) {
  const bool adds = node.op == Op::kAdd;
  if (Is(node.b, 0)) return node.a;
  if (Is(node.a, 0)) return adds ? node.b : Insert({Op::kNegate, node.b});
  if (!adds && node.a == node.b) return Constant(0);
  if (nodes_[node.b].op == Op::kNegate) {
    return Insert({adds ? Op::kSubtract : Op::kAdd, node.a, nodes_[node.b].a});
  }
  if (adds && nodes_[node.a].op == Op::kNegate) {
    return Insert({Op::kSubtract, node.b, nodes_[node.a].a});
  }
  return kNone;
}

int Graph::SimplifyProduct(const Node& node) {
  if (Is(node.a, 0) || Is(node.b, 1)) return node.a;
  if (node.op == Op::kMultiply && (Is(node.b, 0) || Is(node.a, 1))) return node.b;
  if (node.op == Op::kDivide && nodes_[node.b].op == Op::kConstant) {
    return Insert({Op::kMultiply, node.a, Constant(1 / nodes_[node.b].constant)});
  }
  // Signs move outwards, where a sum absorbs them.
  if (nodes_[node.a].op == Op::kNegate) {
    return Insert({Op::kNegate, Insert({node.op, nodes_[node.a].a, node.b})});
  }
  if (nodes_[node.b].op == Op::kNegate) {
    return Insert({Op::kNegate, Insert({node.op, node.a, nodes_[node.b].a})});
  }
  return kNone;
}

}  // namespace transect
