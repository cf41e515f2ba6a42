#ifndef TRANSECT_CORE_SYMBOLIC_GRAPH_H_
#define TRANSECT_CORE_SYMBOLIC_GRAPH_H_

#include <cmath>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

namespace transect {

// Model files store these numbers: add to them, and never change one.
enum class Op : std::uint8_t {
  // Leaves.
  kConstant = 0,
  kCoordinate = 1,  // Axis `a` of the point; 0 is time.
  kInput = 2,       // Column `a` of what comes with each point, such as a measurement.
  kControl = 3,     // Number `a` of those that the trainer sets each step, such as a viscosity.
  kParameter = 4,   // Trainable number `a` outside the network.
  kOutput = 5,      // Network output `a`, differentiated as stream `b` says (see Stream).
  kAdjoint = 6,     // The loss's gradient with respect to network input `a` in stream `b`.
  // Functions of node `a`.
  kNegate = 16,
  kExp = 17,
  kLog = 18,
  kSqrt = 19,
  kSin = 20,
  kCos = 21,
  kDetach = 22,  // `a` itself, but a constant to the loss's gradient.
  // Functions of nodes `a` and `b`.
  kAdd = 32,
  kSubtract = 33,
  kMultiply = 34,
  kDivide = 35,
};

// How many of a node's `a` and `b` are nodes.
constexpr int Arity(Op op) { return static_cast<int>(op) / 16; }

struct Node {
  Op op = Op::kConstant;
  int a = 0;
  int b = 0;
  double constant = 0;
};

// A derivative with respect to the coordinates, of order 0, 1 or 2, packed into one small integer.
class Stream {
 public:
  static constexpr int kMaxAxes = 4;

  constexpr explicit Stream(int code = 0) : code_(code) {}

  // The derivative of this one along `axis`. Requires order() < 2.
  constexpr Stream Along(int axis) const {
    if (order() == 0) return Stream(axis + 1);
    const int other = first_axis();
    return Stream(kBase * ((axis > other ? axis : other) + 1) + (axis < other ? axis : other) + 1);
  }

  constexpr int code() const { return code_; }  // Sorts by order.
  constexpr int order() const { return code_ == 0 ? 0 : (code_ < kBase ? 1 : 2); }
  constexpr int first_axis() const { return code_ % kBase - 1; }
  constexpr int second_axis() const { return code_ / kBase - 1; }

 private:
  static constexpr int kBase = kMaxAxes + 1;

  int code_;
};

// The formulas of one problem, as nodes in which every operand comes before its use. Equal
// formulas share a node, and constants fold away, so terms that a geometry makes zero cost nothing.
// Expr (core/symbolic/expr.h) is how formulas are written. Not thread-safe.
class Graph {
 public:
  // Points have `axes` coordinates, time first. Nothing varies along any further axis.
  explicit Graph(int axes = 0) : axes_(axes) {}

  // Returns the index of a node equal to `node`, or of a simpler one with the same value.
  int Insert(const Node& node);
  int Constant(double value) { return Insert({.constant = value}); }

  const Node& operator[](int index) const { return nodes_[index]; }
  int axes() const { return axes_; }
  int size() const { return static_cast<int>(nodes_.size()); }

  // The nodes that `roots` depend on, and the roots themselves, operands first.
  std::vector<int> Dependencies(const std::vector<int>& roots) const;

 private:
  static constexpr int kNone = -1;

  // Returns kNone if there is no simpler form.
  int Simplify(const Node& node);
  int SimplifySum(const Node& node);
  int SimplifyProduct(const Node& node);
  bool Is(int index, double value) const;

  int axes_;
  std::vector<Node> nodes_;
  std::map<std::tuple<Op, int, int, double>, int> index_of_;
};

// The value of a function node given its operands', for a number or a tensor. A function of one
// operand ignores `b`.
template <typename T>
T Apply(Op op, const T& a, const T& b) {
  using std::cos, std::exp, std::log, std::sin, std::sqrt;
  switch (op) {
    case Op::kNegate:
      return -a;
    case Op::kExp:
      return exp(a);
    case Op::kLog:
      return log(a);
    case Op::kSqrt:
      return sqrt(a);
    case Op::kSin:
      return sin(a);
    case Op::kCos:
      return cos(a);
    case Op::kAdd:
      return a + b;
    case Op::kSubtract:
      return a - b;
    case Op::kMultiply:
      return a * b;
    case Op::kDivide:
      return a / b;
    default:
      return a;
  }
}

}  // namespace transect

#endif  // TRANSECT_CORE_SYMBOLIC_GRAPH_H_
