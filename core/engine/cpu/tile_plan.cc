#include "core/engine/cpu/tile_plan.h"

#include <algorithm>

#include "core/engine/streams.h"
#include "core/symbolic/expr.h"

namespace transect::cpu {
namespace {

// Fills in the streams and the program before the network, and returns that program's formulas.
std::vector<Expr> PlanInputs(const Ansatz& ansatz, const std::vector<int>& formulas, Graph& graph,
                             TilePlan& plan) {
  plan.streams = StreamsOf(graph, formulas);
  std::vector<Expr> inputs;
  for (Stream stream : plan.streams) {
    if (stream.order() == 1) ++plan.shape.firsts;
    if (stream.order() == 2) {
      plan.shape.pairs[plan.shape.seconds++] = {
          plan.StreamIndex(Stream().Along(stream.first_axis()).code()),
          plan.StreamIndex(Stream().Along(stream.second_axis()).code())};
    }
    for (int feature : ansatz.features) inputs.push_back(D(Expr(graph, feature), stream));
  }
  plan.before = Program(graph, NodesIn(graph, inputs));
  return inputs;
}

}  // namespace

TilePlan TilePlan::ForValues(const Ansatz& ansatz, const std::vector<int>& formulas) {
  Graph graph = ansatz.graph;
  TilePlan plan;
  PlanInputs(ansatz, formulas, graph, plan);
  plan.after = Program(graph, formulas);
  return plan;
}

TilePlan TilePlan::ForGradient(const Ansatz& ansatz, int loss) {
  Graph graph = ansatz.graph;
  TilePlan plan;
  plan.outer_parameters = ansatz.outer_parameters;
  const std::vector<Expr> inputs = PlanInputs(ansatz, {loss}, graph, plan);

  std::vector<int> parameters(ansatz.outer_parameters);
  for (int i = 0; i < ansatz.outer_parameters; ++i) {
    parameters[i] = graph.Insert({Op::kParameter, i});
  }
  std::vector<int> leaves = parameters;
  for (Stream stream : plan.streams) {
    for (int j = 0; j < ansatz.outputs; ++j) {
      leaves.push_back(graph.Insert({Op::kOutput, j, stream.code()}));
    }
  }
  std::vector<Expr> results =
      Adjoints(Expr(graph, loss), Expr::Leaf(graph, Op::kInput, kPointWeight), leaves);
  results.emplace(results.begin(), graph, loss);
  plan.after = Program(graph, NodesIn(graph, results));

  if (std::ranges::any_of(plan.before.shared_leaves, [](const Program::Leaf& leaf) {
        return leaf.node.op == Op::kParameter;
      })) {
    // By the chain rule, the gradient of the inputs weighted by their adjoints.
    const int features = static_cast<int>(ansatz.features.size());
    Expr weighted;
    for (int i = 0; i < std::ssize(inputs); ++i) {
      weighted += inputs[i] *
                  Expr::Leaf(graph, Op::kAdjoint, i % features, plan.streams[i / features].code());
    }
    plan.through_inputs = Program(graph, NodesIn(graph, Adjoints(weighted, 1, parameters)));
  }
  return plan;
}

int TilePlan::StreamIndex(int code) const {
  return static_cast<int>(std::ranges::find(streams, code, &Stream::code) - streams.begin());
}

}  // namespace transect::cpu
