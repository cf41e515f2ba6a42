#include "core/symbolic/expr.h"

#include <algorithm>

#include "absl/log/absl_check.h"

namespace transect {
namespace {

// `factor` times the derivative of a function node with respect to its operand 0 or 1. Forward and
// reverse differentiation both rest on this one table.
Expr Chain(Graph& graph, int index, int operand, Expr factor) {
  const Node node = graph[index];
  const Expr value(graph, index);
  const Expr a(graph, node.a);
  const Expr b(graph, node.b);
  switch (node.op) {
    case Op::kNegate:
      return -factor;
    case Op::kExp:
      return factor * value;
    case Op::kLog:
      return factor / a;
    case Op::kSqrt:
      return factor * (0.5 / value);
    case Op::kSin:
      return factor * Cos(a);
    case Op::kCos:
      return -(factor * Sin(a));
    case Op::kDetach:
      return Detach(factor);
    case Op::kSubtract:
      return operand == 0 ? factor : -factor;
    case Op::kMultiply:
      return factor * (operand == 0 ? b : a);
    case Op::kDivide:
      return operand == 0 ? factor / b : -(factor / b * value);
    default:
      return factor;
  }
}

Expr LeafDerivative(Graph& graph, const Node& leaf, int axis) {
  if (leaf.op == Op::kCoordinate) return leaf.a == axis ? 1 : 0;
  if (leaf.op != Op::kOutput) return 0;
  const Stream stream(leaf.b);
  ABSL_CHECK_LT(stream.order(), 2) << "networks give derivatives up to the second";
  return Expr::Leaf(graph, Op::kOutput, leaf.a, stream.Along(axis).code());
}

}  // namespace

Expr Function(Op op, Expr a, Expr b) {
  Graph* graph = a.graph_ ? a.graph_ : b.graph_;
  if (graph == nullptr) return Apply(op, a.number_, b.number_);
  return {*graph, graph->Insert({op, a.NodeIn(*graph), Arity(op) == 2 ? b.NodeIn(*graph) : 0})};
}

Expr SumOfSquares(std::span<const Expr> terms) {
  Expr sum;
  for (Expr term : terms) sum += Square(term);
  return sum;
}

std::vector<int> NodesIn(Graph& graph, std::span<const Expr> formulas) {
  std::vector<int> nodes;
  nodes.reserve(formulas.size());
  for (Expr formula : formulas) nodes.push_back(formula.NodeIn(graph));
  return nodes;
}

Expr D(Expr formula, int axis) {
  if (formula.graph() == nullptr || axis >= formula.graph()->axes()) return 0;
  Graph& graph = *formula.graph();
  const int root = formula.NodeIn(graph);
  std::vector<Expr> derivative(root + 1);
  for (int index : graph.Dependencies({root})) {
    const Node node = graph[index];
    if (Arity(node.op) == 0) derivative[index] = LeafDerivative(graph, node, axis);
    for (int operand = 0; operand < Arity(node.op); ++operand) {
      derivative[index] += Chain(graph, index, operand, derivative[operand == 0 ? node.a : node.b]);
    }
  }
  return derivative[root];
}

Expr D(Expr formula, Stream stream) {
  if (stream.order() >= 1) formula = D(formula, stream.first_axis());
  if (stream.order() == 2) formula = D(formula, stream.second_axis());
  return formula;
}

std::vector<Expr> Adjoints(Expr formula, Expr seed, std::span<const int> leaves) {
  if (formula.graph() == nullptr) return std::vector<Expr>(leaves.size());
  Graph& graph = *formula.graph();
  const int root = formula.NodeIn(graph);
  std::vector<Expr> adjoint(graph.size());
  adjoint[root] = seed;
  std::vector<int> order = graph.Dependencies({root});
  std::ranges::reverse(order);
  for (int index : order) {
    const Node node = graph[index];
    if (node.op == Op::kDetach) continue;
    for (int operand = 0; operand < Arity(node.op); ++operand) {
      adjoint[operand == 0 ? node.a : node.b] += Chain(graph, index, operand, adjoint[index]);
    }
  }
  std::vector<Expr> result;
  result.reserve(leaves.size());
  for (int leaf : leaves) result.push_back(adjoint[leaf]);
  return result;
}

}  // namespace transect
