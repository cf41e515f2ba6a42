// The objective in LibTorch. It shares the formulas with the fused engine and nothing else: the
// network is written plainly, and autograd finds both its derivatives and the loss's gradient.

#include <ATen/Functions.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <torch/csrc/autograd/autograd.h>

#include <map>

#include "core/engine/engine.h"
#include "core/engine/engine_factory.h"
#include "core/network/parameter_layout.h"

namespace transect {
namespace {

using at::Tensor;

Tensor ToTensor(std::span<const float> values, at::ScalarType type) {
  return at::tensor(at::ArrayRef<float>(values.data(), values.size())).to(type);
}

void CopyOut(const Tensor& tensor, std::vector<float>& values) {
  const Tensor floats = tensor.detach().to(at::kFloat).contiguous();
  values.assign(floats.const_data_ptr<float>(), floats.const_data_ptr<float>() + floats.numel());
}

// The gradient of the sum of `values`, which is zero if they do not depend on `variable`.
Tensor Gradient(const Tensor& values, const Tensor& variable, bool differentiable) {
  if (!values.requires_grad()) return at::zeros_like(variable);
  const Tensor gradient =
      torch::autograd::grad({values.sum()}, {variable}, {}, /*retain_graph=*/differentiable,
                            /*create_graph=*/differentiable, /*allow_unused=*/true)[0];
  return gradient.defined() ? gradient : at::zeros_like(variable);
}

// Maps `inputs`, [point][feature], to [point][output].
Tensor Network(const Architecture& architecture, const ParameterLayout& layout,
               const Tensor& parameters, const Tensor& inputs) {
  const auto linear = [&](const Layer& layer, const Tensor& x) {
    const Tensor matrix = parameters.narrow(0, layer.weights, (layer.inputs + 1) * layer.outputs)
                              .view({layer.inputs + 1, layer.outputs});
    return at::addmm(matrix[layer.inputs], x, matrix.narrow(0, 0, layer.inputs));
  };
  const auto dense = [&](size_t index, const Tensor& x) {
    const Layer& layer = layout.layers[index];
    Tensor z = linear(layer, x);
    if (layer.gains != Layer::kNoGains) z = z * parameters.narrow(0, layer.gains, layer.outputs);
    return architecture.activation == Architecture::Activation::kTrainableSigmoid ? z.sigmoid()
                                                                                  : z.tanh();
  };
  const bool gated = architecture.kind == Architecture::Kind::kGated;
  const Tensor u = gated ? dense(ParameterLayout::kU, inputs) : Tensor();
  const Tensor v = gated ? dense(ParameterLayout::kV, inputs) : Tensor();
  Tensor h = dense(layout.first_hidden, inputs);
  for (size_t index = layout.first_hidden + 1; index + 1 < layout.layers.size(); ++index) {
    const Tensor z = dense(index, h);
    h = gated ? (1 - z) * u + z * v : z;
  }
  return linear(layout.layers.back(), h);
}

// The values of a graph's nodes on one batch, each computed when first needed.
class BatchEvaluation {
 public:
  BatchEvaluation(const Ansatz& ansatz, const ParameterLayout& layout, const Tensor& parameters,
                  std::span<const float> controls, const Batch& batch)
      : graph_(ansatz.graph),
        layout_(layout),
        parameters_(parameters),
        controls_(controls),
        batch_(batch),
        values_(graph_.size()) {
    std::vector<Tensor> columns;
    columns.reserve(batch.coordinates.size());
    for (const std::vector<float>& axis : batch.coordinates) {
      columns.push_back(ToTensor(axis, type()));
    }
    coordinates_ = at::stack(columns).requires_grad_();
    columns.clear();
    for (int feature : ansatz.features) columns.push_back(ForEachPoint(feature));
    outputs_ = Network(ansatz.architecture, layout, parameters, at::stack(columns, 1));
  }

  Tensor ForEachPoint(int index) { return Value(index).expand({batch_.size()}); }

 private:
  at::ScalarType type() const { return parameters_.scalar_type(); }

  const Tensor& Value(int index) {
    if (!values_[index].defined()) values_[index] = Compute(graph_[index]);
    return values_[index];
  }

  Tensor Compute(const Node& node) {
    switch (node.op) {
      case Op::kConstant:
        return at::scalar_tensor(node.constant, type());
      case Op::kCoordinate:
        return coordinates_[node.a];
      case Op::kInput:
        return ToTensor(batch_.inputs[node.a], type());
      case Op::kControl:
        return at::scalar_tensor(controls_[node.a], type());
      case Op::kParameter:
        return parameters_[layout_.outer + node.a];
      case Op::kOutput:
        return Output(node.a, Stream(node.b));
      case Op::kDetach:
        return Value(node.a).detach();
      default:
        return Apply(node.op, Value(node.a), Value(Arity(node.op) == 2 ? node.b : node.a));
    }
  }

  Tensor Output(int output, Stream stream) {
    if (stream.order() == 0) return outputs_.select(1, output);
    const Stream parent = stream.order() == 1 ? Stream() : Stream().Along(stream.first_axis());
    // Points are independent, so the gradient of their sum is each one's own.
    Tensor& gradient = gradients_[{output, parent.code()}];
    if (!gradient.defined()) gradient = Gradient(Output(output, parent), coordinates_, true);
    return gradient[stream.order() == 1 ? stream.first_axis() : stream.second_axis()];
  }

  const Graph& graph_;
  const ParameterLayout& layout_;
  const Tensor& parameters_;
  std::span<const float> controls_;
  const Batch& batch_;
  Tensor coordinates_;  // [axis][point]
  Tensor outputs_;
  std::vector<Tensor> values_;
  std::map<std::pair<int, int>, Tensor> gradients_;  // By output and stream.
};

class TorchEngine : public Engine {
 public:
  TorchEngine(const Objective& objective, at::ScalarType type)
      : objective_(objective), layout_(objective.ansatz), type_(type) {}

  void Evaluate(std::span<const float> parameters, std::span<const float> controls,
                std::span<const Batch> batches, LossAndGradient& result) override {
    // With more, the order of LibTorch's sums would depend on the machine.
    if (at::get_num_threads() != 1) at::set_num_threads(1);
    const Tensor variables = ToTensor(parameters, type_).requires_grad_();
    Tensor total = at::zeros({}, type_);
    result.losses.resize(batches.size());
    for (size_t term = 0; term < batches.size(); ++term) {
      const Tensor losses =
          BatchEvaluation(objective_.ansatz, layout_, variables, controls, batches[term])
              .ForEachPoint(objective_.terms[term]);
      CopyOut(losses, result.losses[term]);
      total = total + losses.mean();
    }
    CopyOut(Gradient(total, variables, false), result.gradient);
  }

 private:
  const Objective& objective_;
  ParameterLayout layout_;
  at::ScalarType type_;
};

}  // namespace

EngineFactory TorchEngineFactory(Precision precision) {
  return [precision](const Objective& objective, int /*threads*/) {
    return std::make_unique<TorchEngine>(
        objective, precision == Precision::kFloat64 ? at::kDouble : at::kFloat);
  };
}

}  // namespace transect
