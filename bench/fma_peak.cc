#include "bench/fma_peak.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/fma_peak.cc"
#include "hwy/foreach_target.h"  // Compiles this file again for each instruction set.

#include "core/engine/cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace transect::cpu::HWY_NAMESPACE {

double Spin() {
  // Enough chains to cover two units with a latency of up to six cycles.
  constexpr int kChains = 12;
  constexpr int kRounds = 500'000;
  volatile float unknown = 1e-3F;
  const Vec factor = Splat(unknown);
  Vec sums[kChains];
  for (Vec& sum : sums) sum = Splat(unknown);
  for (int round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
    for (Vec& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  for (const Vec& sum : sums) unknown = hn::GetLane(sum);
  return 2.0 * kLanes * kChains * kRounds;
}

}  // namespace transect::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace transect::cpu {

HWY_EXPORT(Spin);

}  // namespace transect::cpu

namespace transect::bench {

double SpinOnMultiplyAdds(const cpu::Kernels& kernels) {
  using namespace cpu;  // NOLINT(google-build-using-namespace): the dispatch macro needs it.
  for (int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (hwy::TargetName(target) == kernels.instruction_set) hwy::GetChosenTarget().Update(target);
  }
  return HWY_DYNAMIC_DISPATCH(Spin)();
}

}  // namespace transect::bench
#endif
