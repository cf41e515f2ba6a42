#include "core/model/ensemble_codec.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "core/network/parameter_layout.h"
#include "core/status_macros.h"

namespace transect {
namespace {

// Far above any job's, and low enough that sizes cannot overflow.
constexpr int kMostNeurons = 2048;
constexpr int kMostLayers = 128;

constexpr std::pair<Architecture::Activation, v1::Ensemble::Activation> kActivations[] = {
    {Architecture::Activation::kTanh, v1::Ensemble::ACTIVATION_TANH},
    {Architecture::Activation::kTrainableTanh, v1::Ensemble::ACTIVATION_TRAINABLE_TANH},
    {Architecture::Activation::kTrainableSigmoid, v1::Ensemble::ACTIVATION_TRAINABLE_SIGMOID}};

absl::Status Damaged(std::string_view part) {
  return absl::DataLossError(absl::StrCat("the model's network has invalid ", part));
}

bool Within(int value, int low, int high) { return low <= value && value <= high; }

bool IsValid(const v1::Ensemble::Node& node, int index, const v1::Ensemble& message) {
  if (!Within(node.op(), 0, static_cast<int>(Op::kDivide))) return false;
  switch (static_cast<Op>(node.op())) {
    case Op::kConstant:
      return std::isfinite(node.constant());
    case Op::kCoordinate:
      return Within(node.a(), 0, message.axes() - 1);
    case Op::kParameter:
      return Within(node.a(), 0, message.outer_parameters() - 1);
    case Op::kOutput: {
      const Stream stream(node.b());
      return Within(node.a(), 0, message.outputs() - 1) && node.b() >= 0 &&
             stream.second_axis() < message.axes() &&
             (stream.order() == 0 ||
              Within(stream.first_axis(), 0,
                     stream.order() == 1 ? message.axes() - 1 : stream.second_axis()));
    }
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
      return Within(node.a(), 0, index - 1) && Within(node.b(), 0, index - 1);
    case Op::kNegate:
    case Op::kExp:
    case Op::kLog:
    case Op::kSqrt:
    case Op::kSin:
    case Op::kCos:
    case Op::kDetach:
      return Within(node.a(), 0, index - 1);
    default:
      return false;
  }
}

absl::Status DecodeFormulas(const v1::Ensemble& message, Ansatz& ansatz) {
  std::vector<int> index_in_graph;
  for (const v1::Ensemble::Node& stored : message.nodes()) {
    if (!IsValid(stored, static_cast<int>(index_in_graph.size()), message)) {
      return Damaged("formulas");
    }
    Node node = {static_cast<Op>(stored.op()), stored.a(), stored.b()};
    if (node.op == Op::kConstant) node.constant = stored.constant();
    if (Arity(node.op) >= 1) node.a = index_in_graph[node.a];
    if (Arity(node.op) == 2) node.b = index_in_graph[node.b];
    index_in_graph.push_back(ansatz.graph.Insert(node));
  }
  for (auto [stored, nodes] : {std::pair(&message.features(), &ansatz.features),
                               std::pair(&message.fields(), &ansatz.fields)}) {
    for (int index : *stored) {
      if (!Within(index, 0, message.nodes_size() - 1)) return Damaged("formulas");
      nodes->push_back(index_in_graph[index]);
    }
  }
  for (int index : ansatz.graph.Dependencies(ansatz.features)) {
    if (ansatz.graph[index].op == Op::kOutput) return Damaged("inputs");
  }
  return absl::OkStatus();
}

}  // namespace

v1::Ensemble EncodeEnsemble(const Ensemble& ensemble) {
  const Ansatz& ansatz = ensemble.ansatz;
  v1::Ensemble message;
  message.set_gated(ansatz.architecture.kind == Architecture::Kind::kGated);
  for (const auto& [activation, stored] : kActivations) {
    if (activation == ansatz.architecture.activation) message.set_activation(stored);
  }
  message.set_width(ansatz.architecture.width);
  message.set_depth(ansatz.architecture.depth);
  message.set_axes(ansatz.graph.axes());
  message.set_outputs(ansatz.outputs);
  message.set_outer_parameters(ansatz.outer_parameters);

  std::vector<int> roots = ansatz.features;
  roots.insert(roots.end(), ansatz.fields.begin(), ansatz.fields.end());
  std::vector<int> stored_index(ansatz.graph.size());
  for (int index : ansatz.graph.Dependencies(roots)) {
    const Node& node = ansatz.graph[index];
    stored_index[index] = message.nodes_size();
    v1::Ensemble::Node& stored = *message.add_nodes();
    stored.set_op(static_cast<int>(node.op));
    stored.set_a(Arity(node.op) >= 1 ? stored_index[node.a] : node.a);
    stored.set_b(Arity(node.op) == 2 ? stored_index[node.b] : node.b);
    stored.set_constant(node.constant);
  }
  for (int index : ansatz.features) message.add_features(stored_index[index]);
  for (int index : ansatz.fields) message.add_fields(stored_index[index]);
  for (const std::vector<float>& parameters : ensemble.members) {
    message.add_members()->mutable_parameters()->Assign(parameters.begin(), parameters.end());
  }
  return message;
}

absl::StatusOr<Ensemble> DecodeEnsemble(const v1::Ensemble& message) {
  const auto* activation = std::ranges::find_if(
      kActivations, [&](const auto& pair) { return pair.second == message.activation(); });
  if (activation == std::end(kActivations) || !Within(message.width(), 1, kMostNeurons) ||
      !Within(message.depth(), 1, kMostLayers) || !Within(message.axes(), 1, Stream::kMaxAxes) ||
      !Within(message.outputs(), 1, kMostNeurons) ||
      !Within(message.features_size(), 1, kMostNeurons) ||
      !Within(message.outer_parameters(), 0, kMostNeurons) || message.members().empty()) {
    return Damaged("dimensions");
  }
  Ensemble ensemble = {
      .ansatz = {.architecture = {.kind = message.gated() ? Architecture::Kind::kGated
                                                          : Architecture::Kind::kPlain,
                                  .activation = activation->first,
                                  .width = message.width(),
                                  .depth = message.depth()},
                 .outputs = message.outputs(),
                 .outer_parameters = message.outer_parameters(),
                 .graph = Graph(message.axes())}};
  RETURN_IF_ERROR(DecodeFormulas(message, ensemble.ansatz));

  const int size = ParameterLayout(ensemble.ansatz).size;
  for (const v1::Ensemble::Member& member : message.members()) {
    if (member.parameters_size() != size ||
        !std::ranges::all_of(member.parameters(),
                             [](float value) { return std::isfinite(value); })) {
      return Damaged("parameters");
    }
    ensemble.members.emplace_back(member.parameters().begin(), member.parameters().end());
  }
  return ensemble;
}

}  // namespace transect
