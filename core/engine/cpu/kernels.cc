#include "core/engine/cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/cpu/kernels.cc"
#include "hwy/foreach_target.h"  // Compiles this file again for each instruction set.

#include "core/engine/cpu/interpreter-inl.h"
#include "core/engine/cpu/layer-inl.h"
#include "core/engine/cpu/matrix-inl.h"

// Outside HWY_BEFORE_NAMESPACE, so that any processor may call it.
namespace transect::cpu::HWY_NAMESPACE {

Kernels Table() {
  return {.instruction_set = hwy::TargetName(HWY_TARGET),
          .lanes = kLanes,
          .multiply = Multiply,
          .add_rows = AddRows,
          .activate = Activate,
          .activate_gate = ActivateGate,
          .activate_adjoint = ActivateAdjoint,
          .activate_gate_adjoint = ActivateGateAdjoint,
          .interpret = Interpret};
}

}  // namespace transect::cpu::HWY_NAMESPACE

#if HWY_ONCE
namespace transect::cpu {

const std::vector<Kernels>& SupportedKernels() {
  static const auto* const kSupported = [] {
    auto* supported = new std::vector<Kernels>;
#if HWY_TARGETS & HWY_AVX3
    if (hwy::SupportedTargets() & HWY_AVX3) supported->push_back(N_AVX3::Table());
#endif
#if HWY_TARGETS & HWY_AVX2
    if (hwy::SupportedTargets() & HWY_AVX2) supported->push_back(N_AVX2::Table());
#endif
    supported->push_back(HWY_STATIC_DISPATCH(Table)());
    return supported;
  }();
  return *kSupported;
}

}  // namespace transect::cpu
#endif
