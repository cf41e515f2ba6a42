#ifndef TRANSECT_CORE_ENGINE_CPU_NETWORK_PASS_H_
#define TRANSECT_CORE_ENGINE_CPU_NETWORK_PASS_H_

#include <vector>

#include "core/engine/cpu/packed_network.h"

namespace transect::cpu {

// Carries a tile of jets forward through a network and back again, as rows of small matrices: a
// derivative goes through a layer's weights just as a value does. It holds one thread's
// activations, and allocates nothing after construction.
//
// Every array here has a row for each point and stream, in that order, padded to whole vectors.
class NetworkPass {
 public:
  // For jets of up to `max_streams` streams, and any network with the layout of this one.
  NetworkPass(const PackedNetwork& network, int max_streams);

  // Computes outputs() from inputs().
  void Forward(const PackedNetwork& network, const JetShape& shape);

  // After Forward, given the loss's gradient in outputs(), adds to a packed `gradient`. If
  // `to_inputs`, it also leaves the gradient with respect to the inputs in input_adjoints().
  void Backward(const PackedNetwork& network, const JetShape& shape, float* gradient,
                bool to_inputs);

  float* inputs() { return inputs_.data(); }
  float* outputs() { return results_.back().data(); }
  const float* input_adjoints() const { return input_adjoints_.data(); }

 private:
  bool gated() const { return first_hidden_ > 0; }
  const float* InputOf(int layer) const;
  GateBranches Branches(bool accumulate);

  int first_hidden_;
  AlignedFloats inputs_;
  std::vector<AlignedFloats> results_;   // [layer]: after the activation, so Z for a gate.
  std::vector<AlignedFloats> mixtures_;  // [layer]: H for a gate.
  AlignedFloats input_adjoints_, u_adjoint_, v_adjoint_, adjoint_, next_adjoint_;
};

}  // namespace transect::cpu

#endif  // TRANSECT_CORE_ENGINE_CPU_NETWORK_PASS_H_
