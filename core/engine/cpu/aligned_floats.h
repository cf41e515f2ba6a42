#ifndef TRANSECT_CORE_ENGINE_CPU_ALIGNED_FLOATS_H_
#define TRANSECT_CORE_ENGINE_CPU_ALIGNED_FLOATS_H_

#include "hwy/aligned_allocator.h"

namespace transect::cpu {

// Starts on a vector's boundary, as the kernels require.
using AlignedFloats = hwy::AlignedVector<float>;

}  // namespace transect::cpu

#endif  // TRANSECT_CORE_ENGINE_CPU_ALIGNED_FLOATS_H_
