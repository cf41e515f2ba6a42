// The vector type that the kernels share.

// Included once for each instruction set.
#if defined(TRANSECT_CORE_ENGINE_CPU_LANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef TRANSECT_CORE_ENGINE_CPU_LANES_INL_H_
#undef TRANSECT_CORE_ENGINE_CPU_LANES_INL_H_
#else
#define TRANSECT_CORE_ENGINE_CPU_LANES_INL_H_
#endif

#include "hwy/highway.h"

// Arrays of vectors stay in registers only if every loop over them is unrolled.
#define TRANSECT_UNROLL _Pragma("GCC unroll 8")

HWY_BEFORE_NAMESPACE();
namespace transect::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vec = hn::Vec<Tag>;
inline constexpr Tag kTag;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(kTag));

HWY_INLINE Vec Splat(float value) { return hn::Set(kTag, value); }

}  // namespace transect::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
