#ifndef TRANSECT_CORE_ENGINE_CPU_PACKED_NETWORK_H_
#define TRANSECT_CORE_ENGINE_CPU_PACKED_NETWORK_H_

#include <span>
#include <vector>

#include "core/engine/cpu/aligned_floats.h"
#include "core/engine/cpu/kernels.h"
#include "core/network/parameter_layout.h"

namespace transect::cpu {

// A member's parameters as the kernels want them: rows padded with zeros to whole vectors, the
// gains folded into the weights, and a transposed copy for going backwards. A packed gradient has
// the layout of the forward copy.
class PackedNetwork {
 public:
  struct PackedLayer {
    int inputs, outputs;
    int padded_inputs, padded_outputs;
    int weights, bias;  // Offsets of inputs x padded_outputs numbers, and of the row after them.
    int transposed;     // Offset of outputs x padded_inputs numbers.
  };

  PackedNetwork(const Ansatz& ansatz, const Kernels& kernels);

  // Each of these handles one layer, so that threads can share the work.
  void Pack(int layer, std::span<const float> parameters);
  // Converts a packed gradient to one with respect to `parameters`.
  void UnpackGradient(int layer, std::span<const float> parameters, const float* packed,
                      std::span<float> gradient) const;

  const Kernels& kernels() const { return *kernels_; }
  const Architecture& architecture() const { return architecture_; }
  const ParameterLayout& layout() const { return layout_; }
  const std::vector<PackedLayer>& layers() const { return layers_; }
  const float* forward() const { return forward_.data(); }
  const float* backward() const { return backward_.data(); }
  int gradient_size() const { return static_cast<int>(forward_.size()); }

 private:
  const Kernels* kernels_;
  Architecture architecture_;
  ParameterLayout layout_;
  std::vector<PackedLayer> layers_;
  AlignedFloats forward_;
  AlignedFloats backward_;
};

}  // namespace transect::cpu

#endif  // TRANSECT_CORE_ENGINE_CPU_PACKED_NETWORK_H_
