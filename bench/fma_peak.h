#ifndef TRANSECT_BENCH_FMA_PEAK_H_
#define TRANSECT_BENCH_FMA_PEAK_H_

#include "core/engine/cpu/kernels.h"

namespace transect::bench {

// Runs nothing but independent multiply-adds for about a millisecond, on the instruction set of
// `kernels`, and returns how many floating-point operations that was.
double SpinOnMultiplyAdds(const cpu::Kernels& kernels);

}  // namespace transect::bench

#endif  // TRANSECT_BENCH_FMA_PEAK_H_
