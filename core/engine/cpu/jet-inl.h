// Arithmetic on jets, a value with its derivatives, and the adjoint of each operation. Subscripts i
// and j in the formulas are derivatives along coordinates.

// Included once for each instruction set.
#if defined(TRANSECT_CORE_ENGINE_CPU_JET_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef TRANSECT_CORE_ENGINE_CPU_JET_INL_H_
#undef TRANSECT_CORE_ENGINE_CPU_JET_INL_H_
#else
#define TRANSECT_CORE_ENGINE_CPU_JET_INL_H_
#endif

#include "core/engine/cpu/kernels.h"
#include "core/engine/cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace transect::cpu::HWY_NAMESPACE {

// A JetShape known at compile time, whose jets live in registers. A second derivative, if there is
// one, is twice along the last axis.
template <int kFirsts, int kSeconds>
struct FixedShape {
  static constexpr int kCapacity = 1 + kFirsts + kSeconds;

  static bool Matches(const JetShape& shape) {
    return shape.firsts == kFirsts && shape.seconds == kSeconds &&
           (kSeconds == 0 || shape.pairs[0] == std::array{kFirsts, kFirsts});
  }
  static constexpr int streams() { return kCapacity; }
  static constexpr int first_second() { return 1 + kFirsts; }
  static constexpr int axis(int /*stream*/, int /*which*/) { return kFirsts; }
};

struct AnyShape {
  static constexpr int kCapacity = JetShape::kMaxStreams;

  int streams() const { return shape.streams(); }
  int first_second() const { return 1 + shape.firsts; }
  int axis(int stream, int which) const { return shape.pairs[stream - first_second()][which]; }

  JetShape shape;
};

template <typename Shape>
struct Jet {
  HWY_INLINE Vec& operator[](int stream) { return streams[stream]; }
  HWY_INLINE const Vec& operator[](int stream) const { return streams[stream]; }

  Vec streams[Shape::kCapacity];
};

template <typename Shape>
HWY_INLINE void LoadJet(const Shape& shape, const float* from, int width, Jet<Shape>& jet) {
  jet[0] = hn::Load(kTag, from);
  for (int s = 1; s < shape.streams(); ++s) jet[s] = hn::Load(kTag, from + s * width);
}

template <typename Shape>
HWY_INLINE void StoreJet(const Shape& shape, const Jet<Shape>& jet, int width, float* to) {
  for (int s = 0; s < shape.streams(); ++s) hn::Store(jet[s], kTag, to + s * width);
}

// Each activation a = f(z) gives f' and the ratio f''/f' from a alone, so z need not be kept. For
// both, that ratio falls by 2 for each unit of a.
struct Tanh {
  // A minimax rational fit, with a relative error of 1e-8 up to where tanh is 1 within 1.2e-7. It
  // takes several vectors a term at a time, since each one's terms must wait for each other.
  template <int kCount>
  static HWY_INLINE void Apply(Vec (&z)[kCount]) {
    constexpr float kLimit = 8.3F;
    constexpr float kNumerator[] = {1.471125829e-8F, 2.155519122e-5F, 3.552078221e-3F,
                                    1.342834905e-1F, 1};
    constexpr float kDenominator[] = {8.321222893e-7F, 3.378654337e-4F, 2.609110401e-2F,
                                      4.676167670e-1F, 1};
    Vec square[kCount], p[kCount], q[kCount];
    TRANSECT_UNROLL for (int i = 0; i < kCount; ++i) {
      z[i] = hn::Min(Splat(kLimit), hn::Max(Splat(-kLimit), z[i]));
      square[i] = z[i] * z[i];
      p[i] = Splat(kNumerator[0]);
      q[i] = Splat(kDenominator[0]);
    }
    TRANSECT_UNROLL for (int term = 1; term < 5; ++term) {
      TRANSECT_UNROLL for (int i = 0; i < kCount; ++i) {
        p[i] = hn::MulAdd(p[i], square[i], Splat(kNumerator[term]));
        q[i] = hn::MulAdd(q[i], square[i], Splat(kDenominator[term]));
      }
    }
    TRANSECT_UNROLL for (int i = 0; i < kCount; ++i) z[i] = z[i] * p[i] / q[i];
  }
  static HWY_INLINE Vec Slope(Vec a) { return hn::NegMulAdd(a, a, Splat(1)); }
  static HWY_INLINE Vec Bend(Vec a) { return Splat(-2) * a; }
};

struct Sigmoid {
  template <int kCount>
  static HWY_INLINE void Apply(Vec (&z)[kCount]) {
    for (Vec& value : z) value *= Splat(0.5);
    Tanh::Apply(z);
    for (Vec& value : z) value = hn::MulAdd(Splat(0.5), value, Splat(0.5));
  }
  static HWY_INLINE Vec Slope(Vec a) { return hn::NegMulAdd(a, a, a); }
  static HWY_INLINE Vec Bend(Vec a) { return hn::NegMulAdd(Splat(2), a, Splat(1)); }
};

// Given a jet of z whose value is already a = f(z), makes its derivatives those of a:
// a_i = f' z_i,  a_ij = f' (z_ij + (f''/f') z_i z_j).
template <typename Activation, typename Shape>
HWY_INLINE void ActivateDerivatives(const Shape& shape, Jet<Shape>& z) {
  const Vec slope = Activation::Slope(z[0]);
  for (int s = shape.first_second(); s < shape.streams(); ++s) {
    z[s] = hn::MulAdd(Activation::Bend(z[0]), z[shape.axis(s, 0)] * z[shape.axis(s, 1)], z[s]);
  }
  for (int s = 1; s < shape.streams(); ++s) z[s] = slope * z[s];
}

// Replaces g, the gradient with respect to a = f(z), by that with respect to z.
template <typename Activation, typename Shape>
HWY_INLINE void ActivateJetAdjoint(const Shape& shape, const Jet<Shape>& a, Jet<Shape>& g) {
  const Vec slope = Activation::Slope(a[0]);
  const Vec bend = Activation::Bend(a[0]);
  g[0] = slope * g[0];
  for (int s = 1; s < shape.streams(); ++s) {
    const Vec bent = bend * g[s];
    g[0] = hn::MulAdd(bent, a[s], g[0]);
    if (s >= shape.first_second()) {
      const int i = shape.axis(s, 0);
      const int j = shape.axis(s, 1);
      g[0] = hn::NegMulAdd(g[s] + g[s], a[i] * a[j], g[0]);
      g[i] = hn::MulAdd(bent, a[j], g[i]);
      g[j] = hn::MulAdd(bent, a[i], g[j]);
    }
    g[s] = slope * g[s];
  }
}

// sum += a b, by the product rule.
template <typename Shape>
HWY_INLINE void AddProduct(const Shape& shape, const Jet<Shape>& a, const Jet<Shape>& b,
                           Jet<Shape>& sum) {
  sum[0] = hn::MulAdd(a[0], b[0], sum[0]);
  for (int s = 1; s < shape.streams(); ++s) {
    sum[s] = hn::MulAdd(a[s], b[0], hn::MulAdd(a[0], b[s], sum[s]));
  }
  for (int s = shape.first_second(); s < shape.streams(); ++s) {
    const int i = shape.axis(s, 0);
    const int j = shape.axis(s, 1);
    sum[s] = hn::MulAdd(a[i], b[j], hn::MulAdd(a[j], b[i], sum[s]));
  }
}

// Given g, the gradient with respect to a product, and one factor, finds that for the other factor.
template <typename Shape>
HWY_INLINE void ProductAdjoint(const Shape& shape, const Jet<Shape>& g, const Jet<Shape>& factor,
                               Jet<Shape>& other) {
  other[0] = g[0] * factor[0];
  for (int s = 1; s < shape.streams(); ++s) {
    other[0] = hn::MulAdd(g[s], factor[s], other[0]);
    other[s] = g[s] * factor[0];
  }
  for (int s = shape.first_second(); s < shape.streams(); ++s) {
    const int i = shape.axis(s, 0);
    const int j = shape.axis(s, 1);
    other[i] = hn::MulAdd(g[s], factor[j], other[i]);
    other[j] = hn::MulAdd(g[s], factor[i], other[j]);
  }
}

}  // namespace transect::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
