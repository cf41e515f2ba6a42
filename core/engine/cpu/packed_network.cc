#include "core/engine/cpu/packed_network.h"

#include <algorithm>
#include <functional>

namespace transect::cpu {

PackedNetwork::PackedNetwork(const Ansatz& ansatz, const Kernels& kernels)
    : kernels_(&kernels), architecture_(ansatz.architecture), layout_(ansatz) {
  int forward_size = 0;
  int backward_size = 0;
  for (const Layer& layer : layout_.layers) {
    const int padded_inputs = kernels.Padded(layer.inputs);
    const int padded_outputs = kernels.Padded(layer.outputs);
    layers_.push_back({.inputs = layer.inputs,
                       .outputs = layer.outputs,
                       .padded_inputs = padded_inputs,
                       .padded_outputs = padded_outputs,
                       .weights = forward_size,
                       .bias = forward_size + layer.inputs * padded_outputs,
                       .transposed = backward_size});
    forward_size += (layer.inputs + 1) * padded_outputs;
    backward_size += layer.outputs * padded_inputs;
  }
  forward_.resize(forward_size);
  backward_.resize(backward_size);
}

void PackedNetwork::Pack(int layer, std::span<const float> parameters) {
  const Layer& source = layout_.layers[layer];
  const PackedLayer& packed = layers_[layer];
  for (int i = 0; i <= source.inputs; ++i) {
    const float* from = &parameters[source.weights + i * source.outputs];
    float* to = &forward_[packed.weights + i * packed.padded_outputs];
    if (source.gains == Layer::kNoGains) {
      std::copy_n(from, source.outputs, to);
    } else {
      std::transform(from, from + source.outputs, &parameters[source.gains], to, std::multiplies());
    }
  }
  for (int j = 0; j < source.outputs; ++j) {
    const float* from = &forward_[packed.weights + j];
    float* to = &backward_[packed.transposed + j * packed.padded_inputs];
    for (int i = 0; i < source.inputs; ++i) to[i] = from[i * packed.padded_outputs];
  }
}

void PackedNetwork::UnpackGradient(int layer, std::span<const float> parameters,
                                   const float* packed, std::span<float> gradient) const {
  const Layer& target = layout_.layers[layer];
  const int outputs = target.outputs;
  if (target.gains != Layer::kNoGains) std::fill_n(&gradient[target.gains], outputs, 0);
  for (int i = 0; i <= target.inputs; ++i) {
    const float* from = packed + layers_[layer].weights + i * layers_[layer].padded_outputs;
    const int row = target.weights + i * outputs;
    if (target.gains == Layer::kNoGains) {
      std::copy_n(from, outputs, &gradient[row]);
      continue;
    }
    std::transform(from, from + outputs, &parameters[target.gains], &gradient[row],
                   std::multiplies());
    for (int j = 0; j < outputs; ++j) gradient[target.gains + j] += from[j] * parameters[row + j];
  }
}

}  // namespace transect::cpu
