#ifndef TRANSECT_CORE_NETWORK_ARCHITECTURE_H_
#define TRANSECT_CORE_NETWORK_ARCHITECTURE_H_

namespace transect {

// The shape of a network with inputs X and activation f, each f(.) having its own weights and bias:
//
//   plain:  H1 = f(X),  Hk+1 = f(Hk)
//   gated:  H1 = f(X),  U = f(X),  V = f(X),  Z = f(Hk),  Hk+1 = (1 - Z) U + Z V
//
// The output is linear in the last H. The gated form is that of Wang, Teng and Perdikaris (2020),
// as used by Bard and Dorelli (2021). A trainable activation is f(beta z), with a beta a neuron.
struct Architecture {
  enum class Kind { kGated, kPlain };
  enum class Activation { kTanh, kTrainableTanh, kTrainableSigmoid };

  Kind kind = Kind::kGated;
  Activation activation = Activation::kTrainableTanh;
  int width = 32;
  int depth = 4;  // The number of H.
};

}  // namespace transect

#endif  // TRANSECT_CORE_NETWORK_ARCHITECTURE_H_
