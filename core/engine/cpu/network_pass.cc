#include "core/engine/cpu/network_pass.h"

#include <utility>

namespace transect::cpu {
namespace {

using PackedLayer = PackedNetwork::PackedLayer;

LayerTile TileOf(const PackedNetwork& network, const JetShape& shape) {
  return {
      .shape = shape,

      .width = network.layers().front().padded_outputs,
      .sigmoid = network.architecture().activation == Architecture::Activation::kTrainableSigmoid};
}

// result = input W
void Propagate(const PackedNetwork& network, const PackedLayer& layer, int rows, const float* input,
               float* result) {
  network.kernels().multiply({.rows = rows,
                              .columns = layer.padded_outputs,
                              .depth = layer.inputs,
                              .a = input,
                              .a_row_stride = layer.padded_inputs,
                              .a_depth_stride = 1,
                              .b = network.forward() + layer.weights,
                              .c = result});
}

// input_adjoint = adjoint W^T
void PropagateBack(const PackedNetwork& network, const PackedLayer& layer, int rows,
                   const float* adjoint, float* input_adjoint, bool accumulate) {
  network.kernels().multiply({.rows = rows,
                              .columns = layer.padded_inputs,
                              .depth = layer.outputs,
                              .a = adjoint,
                              .a_row_stride = layer.padded_outputs,
                              .a_depth_stride = 1,
                              .b = network.backward() + layer.transposed,
                              .c = input_adjoint,
                              .accumulate = accumulate});
}

// gradient += input^T adjoint
void AddWeightGradient(const PackedNetwork& network, const PackedLayer& layer, int rows,
                       const float* input, const float* adjoint, float* gradient) {
  network.kernels().multiply({.rows = layer.inputs,
                              .columns = layer.padded_outputs,
                              .depth = rows,
                              .a = input,
                              .a_row_stride = 1,
                              .a_depth_stride = layer.padded_inputs,
                              .b = adjoint,
                              .c = gradient + layer.weights,
                              .accumulate = true});
}

}  // namespace

NetworkPass::NetworkPass(const PackedNetwork& network, int max_streams)
    : first_hidden_(network.layout().first_hidden), mixtures_(network.layers().size()) {
  const int rows = kTilePoints * max_streams;
  const PackedLayer& first = network.layers().front();
  const int hidden_size = rows * first.padded_outputs;
  inputs_.resize(rows * first.padded_inputs);
  input_adjoints_.resize(inputs_.size());
  for (const PackedLayer& layer : network.layers()) {
    results_.emplace_back(rows * layer.padded_outputs);
  }
  for (size_t i = first_hidden_ + 1; gated() && i + 1 < results_.size(); ++i) {
    mixtures_[i].resize(hidden_size);
  }
  for (AlignedFloats* array : {&u_adjoint_, &v_adjoint_, &adjoint_, &next_adjoint_}) {
    array->resize(hidden_size);
  }
}

const float* NetworkPass::InputOf(int layer) const {
  if (layer <= first_hidden_) return inputs_.data();
  return (mixtures_[layer - 1].empty() ? results_ : mixtures_)[layer - 1].data();
}

GateBranches NetworkPass::Branches(bool accumulate) {
  return {results_[ParameterLayout::kU].data(), results_[ParameterLayout::kV].data(),
          u_adjoint_.data(), v_adjoint_.data(), accumulate};
}

void NetworkPass::Forward(const PackedNetwork& network, const JetShape& shape) {
  const Kernels& kernels = network.kernels();
  const LayerTile tile = TileOf(network, shape);
  const int rows = kTilePoints * shape.streams();
  const int last = static_cast<int>(results_.size()) - 1;
  for (int i = 0; i < last; ++i) {
    const PackedLayer& layer = network.layers()[i];
    const float* bias = network.forward() + layer.bias;
    Propagate(network, layer, rows, InputOf(i), results_[i].data());
    if (mixtures_[i].empty()) {
      kernels.activate(tile, bias, results_[i].data());
    } else {
      kernels.activate_gate(tile, bias, Branches(false), results_[i].data(), mixtures_[i].data());
    }
  }

  const PackedLayer& layer = network.layers()[last];
  Propagate(network, layer, rows, InputOf(last), outputs());
  kernels.add_rows(kTilePoints, layer.padded_outputs, network.forward() + layer.bias, 0, outputs(),
                   shape.streams() * layer.padded_outputs);
}

void NetworkPass::Backward(const PackedNetwork& network, const JetShape& shape, float* gradient,
                           bool to_inputs) {
  const Kernels& kernels = network.kernels();
  const LayerTile tile = TileOf(network, shape);
  const int rows = kTilePoints * shape.streams();
  const int last = static_cast<int>(results_.size()) - 1;

  const PackedLayer& output = network.layers()[last];
  kernels.add_rows(kTilePoints, output.padded_outputs, outputs(),
                   shape.streams() * output.padded_outputs, gradient + output.bias, 0);
  AddWeightGradient(network, output, rows, InputOf(last), outputs(), gradient);
  PropagateBack(network, output, rows, outputs(), adjoint_.data(), false);

  for (int i = last - 1; i > first_hidden_; --i) {
    const PackedLayer& layer = network.layers()[i];
    if (gated()) {
      kernels.activate_gate_adjoint(tile, results_[i].data(), Branches(i < last - 1),
                                    adjoint_.data(), gradient + layer.bias);
    } else {
      kernels.activate_adjoint(tile, results_[i].data(), adjoint_.data(), gradient + layer.bias);
    }
    AddWeightGradient(network, layer, rows, InputOf(i), adjoint_.data(), gradient);
    PropagateBack(network, layer, rows, adjoint_.data(), next_adjoint_.data(), false);
    std::swap(adjoint_, next_adjoint_);
  }

  // With no gate after H1, nothing depends on U and V.
  const int first_used = last - 1 > first_hidden_ ? 0 : first_hidden_;
  for (int i = first_hidden_; i >= first_used; --i) {
    const PackedLayer& layer = network.layers()[i];
    AlignedFloats& adjoint =
        i == first_hidden_ ? adjoint_ : (i == ParameterLayout::kU ? u_adjoint_ : v_adjoint_);
    kernels.activate_adjoint(tile, results_[i].data(), adjoint.data(), gradient + layer.bias);
    AddWeightGradient(network, layer, rows, inputs(), adjoint.data(), gradient);
    if (to_inputs) {
      PropagateBack(network, layer, rows, adjoint.data(), input_adjoints_.data(),
                    i < first_hidden_);
    }
  }
}

}  // namespace transect::cpu
