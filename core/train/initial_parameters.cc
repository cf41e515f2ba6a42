#include "core/train/initial_parameters.h"

#include <algorithm>
#include <cmath>

namespace transect {

std::vector<float> InitialParameters(const ParameterLayout& layout, Random random) {
  std::vector<float> parameters(layout.size);
  for (int index = 0; index < std::ssize(layout.layers); ++index) {
    const Layer& layer = layout.layers[index];
    const bool first = index <= layout.first_hidden;
    const bool last = index + 1 == std::ssize(layout.layers);
    const double glorot = std::sqrt(2.0 / (layer.inputs + layer.outputs));
    const double deviation = first ? 1 : (last ? 0.1 * glorot : glorot);
    std::generate_n(&parameters[layer.weights], (layer.inputs + first) * layer.outputs,
                    [&] { return deviation * random.Normal(); });
    if (layer.gains != Layer::kNoGains) std::fill_n(&parameters[layer.gains], layer.outputs, 1);
  }
  return parameters;
}

}  // namespace transect
