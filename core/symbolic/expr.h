#ifndef TRANSECT_CORE_SYMBOLIC_EXPR_H_
#define TRANSECT_CORE_SYMBOLIC_EXPR_H_

#include <span>
#include <vector>

#include "core/symbolic/graph.h"

namespace transect {

// A formula: a node of a Graph, or a plain number. Arithmetic on it computes nothing, but records
// the formula, so that an equation is written once and every engine evaluates the same record:
//
//   Expr continuity = D(density, 0) + D(density * velocity, 1);
//
// The graph must outlive its formulas, and stay where it is.
class Expr {
 public:
  Expr(double number = 0) : number_(number) {}  // NOLINT(google-explicit-constructor)
  Expr(Graph& graph, int node) : graph_(&graph), node_(node) {}

  static Expr Leaf(Graph& graph, Op op, int a, int b = 0) {
    return {graph, graph.Insert({op, a, b})};
  }

  // Null for a plain number.
  Graph* graph() const { return graph_; }
  int NodeIn(Graph& graph) const { return graph_ ? node_ : graph.Constant(number_); }

  friend Expr Function(Op op, Expr a, Expr b);

 private:
  Graph* graph_ = nullptr;
  int node_ = 0;
  double number_ = 0;
};

Expr Function(Op op, Expr a, Expr b = 0);

inline Expr operator-(Expr a) { return Function(Op::kNegate, a); }
inline Expr operator+(Expr a, Expr b) { return Function(Op::kAdd, a, b); }
inline Expr operator-(Expr a, Expr b) { return Function(Op::kSubtract, a, b); }
inline Expr operator*(Expr a, Expr b) { return Function(Op::kMultiply, a, b); }
inline Expr operator/(Expr a, Expr b) { return Function(Op::kDivide, a, b); }
inline Expr& operator+=(Expr& a, Expr b) { return a = a + b; }
inline Expr Square(Expr a) { return a * a; }
inline Expr Exp(Expr a) { return Function(Op::kExp, a); }
inline Expr Log(Expr a) { return Function(Op::kLog, a); }
inline Expr Sqrt(Expr a) { return Function(Op::kSqrt, a); }
inline Expr Sin(Expr a) { return Function(Op::kSin, a); }
inline Expr Cos(Expr a) { return Function(Op::kCos, a); }
inline Expr Detach(Expr a) { return Function(Op::kDetach, a); }

Expr SumOfSquares(std::span<const Expr> terms);

std::vector<int> NodesIn(Graph& graph, std::span<const Expr> formulas);

// The exact derivative along a coordinate. Where it reaches a network output it becomes a leaf of
// the next Stream, which is how engines learn which derivatives the equations need.
Expr D(Expr formula, int axis);

// The derivative of `formula` along `stream`'s axes.
Expr D(Expr formula, Stream stream);

// Reverse-mode differentiation: `seed` times the derivative of `formula` with respect to each of
// `leaves`, which are nodes of its graph.
std::vector<Expr> Adjoints(Expr formula, Expr seed, std::span<const int> leaves);

}  // namespace transect

#endif  // TRANSECT_CORE_SYMBOLIC_EXPR_H_
