// The element-wise half of each layer, forward and in reverse; see Kernels for what they compute.

// Included once for each instruction set.
#if defined(TRANSECT_CORE_ENGINE_CPU_LAYER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef TRANSECT_CORE_ENGINE_CPU_LAYER_INL_H_
#undef TRANSECT_CORE_ENGINE_CPU_LAYER_INL_H_
#else
#define TRANSECT_CORE_ENGINE_CPU_LAYER_INL_H_
#endif

#include "core/engine/cpu/jet-inl.h"

HWY_BEFORE_NAMESPACE();
namespace transect::cpu::HWY_NAMESPACE {

// The values alone: z = f(z + bias).
template <typename Activation>
void ActivateValues(const LayerTile& tile, const float* bias, float* z) {
  constexpr int kTogether = 4;
  const ptrdiff_t stride = tile.shape.streams() * tile.width;
  for (int neuron = 0, width = tile.width; neuron < width; neuron += kLanes) {
    const Vec offset = hn::Load(kTag, bias + neuron);
    for (int point = 0; point < kTilePoints; point += kTogether) {
      float* first = z + point * stride + neuron;
      Vec values[kTogether];
      TRANSECT_UNROLL for (int i = 0; i < kTogether; ++i) {
        values[i] = hn::Load(kTag, first + i * stride) + offset;
      }
      Activation::Apply(values);
      TRANSECT_UNROLL for (int i = 0; i < kTogether; ++i) {
        hn::Store(values[i], kTag, first + i * stride);
      }
    }
  }
}

// Each kernel below handles one jet of vectors: the one at offset `at`, which starts at `neuron`.

struct DerivativesKernel {
  template <typename Activation, typename Shape>
  HWY_INLINE void Run(const Shape& shape, int width, int at, int /*neuron*/) const {
    Jet<Shape> jet;
    Finish<Activation>(shape, width, at, jet);
  }

  template <typename Activation, typename Shape>
  HWY_INLINE void Finish(const Shape& shape, int width, int at, Jet<Shape>& jet) const {
    LoadJet(shape, z + at, width, jet);
    ActivateDerivatives<Activation>(shape, jet);
    for (int s = 1; s < shape.streams(); ++s) hn::Store(jet[s], kTag, z + at + s * width);
  }

  float* z;
};

template <typename Shape>
HWY_INLINE void LoadDifference(const Shape& shape, const float* from, int width,
                               const Jet<Shape>& minus, Jet<Shape>& jet) {
  LoadJet(shape, from, width, jet);
  for (int s = 0; s < shape.streams(); ++s) jet[s] -= minus[s];
}

struct GateKernel {
  template <typename Activation, typename Shape>
  HWY_INLINE void Run(const Shape& shape, int width, int at, int /*neuron*/) const {
    Jet<Shape> gate, result, difference;
    derivatives.Finish<Activation>(shape, width, at, gate);
    LoadJet(shape, branches.u + at, width, result);
    LoadDifference(shape, branches.v + at, width, result, difference);
    AddProduct(shape, gate, difference, result);
    StoreJet(shape, result, width, h + at);
  }

  GateBranches branches;
  DerivativesKernel derivatives;
  float* h;
};

struct ActivateAdjointKernel {
  template <typename Activation, typename Shape>
  HWY_INLINE void Run(const Shape& shape, int width, int at, int neuron) const {
    Jet<Shape> a, g;
    LoadJet(shape, z + at, width, a);
    LoadJet(shape, adjoint + at, width, g);
    Finish<Activation>(shape, width, at, neuron, a, g);
  }

  template <typename Activation, typename Shape>
  HWY_INLINE void Finish(const Shape& shape, int width, int at, int neuron, const Jet<Shape>& a,
                         Jet<Shape>& g) const {
    ActivateJetAdjoint<Activation>(shape, a, g);
    StoreJet(shape, g, width, adjoint + at);
    hn::Store(g[0] + hn::Load(kTag, bias_gradient + neuron), kTag, bias_gradient + neuron);
  }

  const float* z;
  float* adjoint;
  float* bias_gradient;
};

template <bool kAccumulate>
struct GateAdjointKernel {
  template <typename Activation, typename Shape>
  HWY_INLINE void Run(const Shape& shape, int width, int at, int neuron) const {
    Jet<Shape> gate, g, partial;
    LoadJet(shape, activation.z + at, width, gate);
    LoadJet(shape, activation.adjoint + at, width, g);
    ProductAdjoint(shape, g, gate, partial);
    for (int s = 0; s < shape.streams(); ++s) {
      Deposit(partial[s], branches.v_adjoint + at + s * width);
      Deposit(g[s] - partial[s], branches.u_adjoint + at + s * width);
    }
    Jet<Shape> u, difference;
    LoadJet(shape, branches.u + at, width, u);
    LoadDifference(shape, branches.v + at, width, u, difference);
    ProductAdjoint(shape, g, difference, partial);
    activation.Finish<Activation>(shape, width, at, neuron, gate, partial);
  }

  static HWY_INLINE void Deposit(Vec value, float* to) {
    hn::Store(kAccumulate ? value + hn::Load(kTag, to) : value, kTag, to);
  }

  GateBranches branches;
  ActivateAdjointKernel activation;
};

// Takes its arguments by value, so that the compiler knows that stores do not change them.
template <typename Activation, typename Shape, typename Kernel>
HWY_NOINLINE void Sweep(const Shape shape, int width, const Kernel kernel) {
  for (int point = 0; point < kTilePoints; ++point) {
    const int row = point * shape.streams() * width;
    for (int neuron = 0; neuron < width; neuron += kLanes) {
      kernel.template Run<Activation>(shape, width, row + neuron, neuron);
    }
  }
}

template <typename Shape, typename Kernel>
bool SweepIfShaped(const LayerTile& tile, const Kernel& kernel) {
  if (!Shape::Matches(tile.shape)) return false;
  Sweep<Tanh>(Shape(), tile.width, kernel);
  return true;
}

// The usual shapes get a loop of their own: values alone, and first derivatives in one to three
// space dimensions, in one also with viscosity.
template <typename Kernel>
void SweepTile(const LayerTile& tile, const Kernel& kernel) {
  if (tile.sigmoid) return Sweep<Sigmoid>(AnyShape{tile.shape}, tile.width, kernel);
  if (SweepIfShaped<FixedShape<0, 0>>(tile, kernel) ||
      SweepIfShaped<FixedShape<2, 0>>(tile, kernel) ||
      SweepIfShaped<FixedShape<2, 1>>(tile, kernel) ||
      SweepIfShaped<FixedShape<3, 0>>(tile, kernel) ||
      SweepIfShaped<FixedShape<4, 0>>(tile, kernel)) {
    return;
  }
  Sweep<Tanh>(AnyShape{tile.shape}, tile.width, kernel);
}

inline void Activate(const LayerTile& tile, const float* bias, float* z) {
  (tile.sigmoid ? ActivateValues<Sigmoid> : ActivateValues<Tanh>)(tile, bias, z);
  SweepTile(tile, DerivativesKernel{z});
}

inline void ActivateGate(const LayerTile& tile, const float* bias, const GateBranches& branches,
                         float* z, float* h) {
  (tile.sigmoid ? ActivateValues<Sigmoid> : ActivateValues<Tanh>)(tile, bias, z);
  SweepTile(tile, GateKernel{branches, {z}, h});
}

inline void ActivateAdjoint(const LayerTile& tile, const float* z, float* adjoint,
                            float* bias_gradient) {
  SweepTile(tile, ActivateAdjointKernel{z, adjoint, bias_gradient});
}

inline void ActivateGateAdjoint(const LayerTile& tile, const float* z, const GateBranches& branches,
                                float* adjoint, float* bias_gradient) {
  const ActivateAdjointKernel activation = {z, adjoint, bias_gradient};
  if (branches.accumulate) {
    SweepTile(tile, GateAdjointKernel<true>{branches, activation});
  } else {
    SweepTile(tile, GateAdjointKernel<false>{branches, activation});
  }
}

}  // namespace transect::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
