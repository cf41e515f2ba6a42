#ifndef TRANSECT_CORE_ENGINE_FLUSH_DENORMALS_H_
#define TRANSECT_CORE_ENGINE_FLUSH_DENORMALS_H_

#if defined(__x86_64__)
#include <pmmintrin.h>
#endif

namespace transect {

// While it lives, this thread treats denormal numbers as zero. A saturated tanh makes them, and x86
// processors take up to a hundred times longer over each.
class FlushDenormals {
 public:
#if defined(__x86_64__)
  FlushDenormals() { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
  ~FlushDenormals() { _mm_setcsr(saved_); }

 private:
  unsigned saved_ = _mm_getcsr();
#endif
};

}  // namespace transect

#endif  // TRANSECT_CORE_ENGINE_FLUSH_DENORMALS_H_
