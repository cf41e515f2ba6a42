// Runs a Program on a tile. Lanes are points here, so decoding an instruction is paid once a tile.

// Included once for each instruction set.
#if defined(TRANSECT_CORE_ENGINE_CPU_INTERPRETER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef TRANSECT_CORE_ENGINE_CPU_INTERPRETER_INL_H_
#undef TRANSECT_CORE_ENGINE_CPU_INTERPRETER_INL_H_
#else
#define TRANSECT_CORE_ENGINE_CPU_INTERPRETER_INL_H_
#endif

#include "core/engine/cpu/kernels.h"
#include "core/engine/cpu/lanes-inl.h"
#include "hwy/contrib/math/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace transect::cpu::HWY_NAMESPACE {

template <Instruction::Code kCode>
HWY_INLINE Vec Compute(Vec a, Vec b, Vec c) {
  using enum Instruction::Code;
  // Highway's Exp is undefined above 104; it is already infinite there.
  constexpr float kLargestExponent = 100;
  switch (kCode) {
    case kNegate:
      return hn::Neg(a);
    case kExp:
      return hn::CallExp(kTag, hn::Min(Splat(kLargestExponent), a));
    case kLog:
      return hn::CallLog(kTag, a);
    case kSqrt:
      return hn::Sqrt(a);
    case kSin:
      return hn::CallSin(kTag, a);
    case kCos:
      return hn::CallCos(kTag, a);
    case kAdd:
      return a + b;
    case kSubtract:
      return a - b;
    case kMultiply:
      return a * b;
    case kDivide:
      return a / b;
    case kMultiplyAdd:
      return hn::MulAdd(a, b, c);
    case kMultiplySubtract:
      return hn::MulSub(a, b, c);
    case kSubtractProduct:
      return hn::NegMulAdd(a, b, c);
  }
  return a;
}

template <Instruction::Code kCode>
HWY_INLINE void Execute(const Instruction& instruction, float* slots) {
  const float* a = slots + instruction.a;
  const float* b = slots + instruction.b;
  const float* c = slots + instruction.c;
  float* result = slots + instruction.result;
  TRANSECT_UNROLL for (int i = 0; i < kTilePoints; i += kLanes) {
    hn::Store(Compute<kCode>(hn::Load(kTag, a + i), hn::Load(kTag, b + i), hn::Load(kTag, c + i)),
              kTag, result + i);
  }
}

inline void Interpret(std::span<const Instruction> instructions, float* slots) {
  using enum Instruction::Code;
  for (const Instruction& instruction : instructions) {
    // clang-format off
    switch (instruction.code) {
      case kNegate:           Execute<kNegate>(instruction, slots); break;
      case kExp:              Execute<kExp>(instruction, slots); break;
      case kLog:              Execute<kLog>(instruction, slots); break;
      case kSqrt:             Execute<kSqrt>(instruction, slots); break;
      case kSin:              Execute<kSin>(instruction, slots); break;
      case kCos:              Execute<kCos>(instruction, slots); break;
      case kAdd:              Execute<kAdd>(instruction, slots); break;
      case kSubtract:         Execute<kSubtract>(instruction, slots); break;
      case kMultiply:         Execute<kMultiply>(instruction, slots); break;
      case kDivide:           Execute<kDivide>(instruction, slots); break;
      case kMultiplyAdd:      Execute<kMultiplyAdd>(instruction, slots); break;
      case kMultiplySubtract: Execute<kMultiplySubtract>(instruction, slots); break;
      case kSubtractProduct:  Execute<kSubtractProduct>(instruction, slots); break;
    }
    // clang-format on
  }
}

}  // namespace transect::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
