#ifndef TRANSECT_CORE_NETWORK_PARAMETER_LAYOUT_H_
#define TRANSECT_CORE_NETWORK_PARAMETER_LAYOUT_H_

#include <vector>

#include "core/network/ensemble.h"

namespace transect {

// One layer's place among a member's parameters.
struct Layer {
  static constexpr int kNoGains = -1;

  int inputs = 0;
  int outputs = 0;
  int weights =
      0;  // Offset of a row-major (inputs + 1) x outputs matrix; the last row is the bias.
  int gains = kNoGains;  // Offset of the `outputs` betas of a trainable activation.
};

// A member's parameters are one vector: every layer's matrix, then the gains, then the parameters
// outside the network. Model files store that vector.
struct ParameterLayout {
  // Gated networks have these two before H1.
  static constexpr int kU = 0;
  static constexpr int kV = 1;

  explicit ParameterLayout(const Ansatz& ansatz);

  // Parameters with every gain 1 and all else 0.
  std::vector<float> Blank() const;

  // U and V if gated, H1, the other hidden layers, and last the output layer.
  std::vector<Layer> layers;
  int first_hidden = 0;  // H1's index. The layers up to it read the network's inputs.
  int matrices_end = 0;
  int outer = 0;  // Offset of the parameters outside the network.
  int size = 0;
};

}  // namespace transect

#endif  // TRANSECT_CORE_NETWORK_PARAMETER_LAYOUT_H_
