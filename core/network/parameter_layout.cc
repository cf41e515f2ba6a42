#include "core/network/parameter_layout.h"

#include <algorithm>

namespace transect {

ParameterLayout::ParameterLayout(const Ansatz& ansatz) {
  const Architecture& architecture = ansatz.architecture;
  const int width = architecture.width;
  const auto add_layer = [this](int inputs, int outputs) {
    layers.push_back({.inputs = inputs, .outputs = outputs, .weights = size});
    size += (inputs + 1) * outputs;
  };
  first_hidden = architecture.kind == Architecture::Kind::kGated ? kV + 1 : 0;
  for (int i = 0; i <= first_hidden; ++i) {
    add_layer(static_cast<int>(ansatz.features.size()), width);
  }
  for (int i = 1; i < architecture.depth; ++i) add_layer(width, width);
  add_layer(width, ansatz.outputs);
  matrices_end = size;

  if (architecture.activation != Architecture::Activation::kTanh) {
    for (size_t i = 0; i + 1 < layers.size(); ++i) {
      layers[i].gains = size;
      size += width;
    }
  }
  outer = size;
  size += ansatz.outer_parameters;
}

std::vector<float> ParameterLayout::Blank() const {
  std::vector<float> parameters(size);
  std::fill(parameters.begin() + matrices_end, parameters.begin() + outer, 1);
  return parameters;
}

}  // namespace transect
