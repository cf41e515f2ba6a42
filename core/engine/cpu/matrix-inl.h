// The one matrix kernel: layers, their input and weight gradients, and the optimiser all use it.

// Included once for each instruction set.
#if defined(TRANSECT_CORE_ENGINE_CPU_MATRIX_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef TRANSECT_CORE_ENGINE_CPU_MATRIX_INL_H_
#undef TRANSECT_CORE_ENGINE_CPU_MATRIX_INL_H_
#else
#define TRANSECT_CORE_ENGINE_CPU_MATRIX_INL_H_
#endif

#include "core/engine/cpu/kernels.h"
#include "core/engine/cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace transect::cpu::HWY_NAMESPACE {

// Computes a block of C that fits in registers.
template <int kRows, int kVectors>
HWY_INLINE void MultiplyBlock(const MatrixProduct& product, int row, int column) {
  const ptrdiff_t columns = product.columns;
  const ptrdiff_t a_row_stride = product.a_row_stride;
  const ptrdiff_t a_depth_stride = product.a_depth_stride;
  const float* a = product.a + row * a_row_stride;
  const float* b = product.b + column;
  float* c = product.c + row * columns + column;

  Vec sum[kRows][kVectors];
  TRANSECT_UNROLL for (int i = 0; i < kRows; ++i) {
    TRANSECT_UNROLL for (int j = 0; j < kVectors; ++j) sum[i][j] = hn::Zero(kTag);
  }
  const float* const b_end = b + product.depth * columns;
  do {
    Vec b_row[kVectors];
    TRANSECT_UNROLL for (int j = 0; j < kVectors; ++j) b_row[j] = hn::Load(kTag, b + j * kLanes);
    TRANSECT_UNROLL for (int i = 0; i < kRows; ++i) {
      const Vec factor = hn::Set(kTag, a[i * a_row_stride]);
      TRANSECT_UNROLL for (int j = 0; j < kVectors; ++j) sum[i][j] =
          hn::MulAdd(factor, b_row[j], sum[i][j]);
    }
    a += a_depth_stride;
    b += columns;
  } while (b != b_end);

  const bool accumulate = product.accumulate;
  TRANSECT_UNROLL for (int i = 0; i < kRows; ++i) {
    TRANSECT_UNROLL for (int j = 0; j < kVectors; ++j) {
      float* target = c + i * columns + j * kLanes;
      hn::Store(accumulate ? sum[i][j] + hn::Load(kTag, target) : sum[i][j], kTag, target);
    }
  }
}

// Computes kVectors of C's columns, from `row` down.
template <int kRows, int kVectors>
void MultiplyPanel(const MatrixProduct& product, int row, int column) {
  for (; row + kRows <= product.rows; row += kRows)
    MultiplyBlock<kRows, kVectors>(product, row, column);
  if constexpr (kRows > 1) {
    if (row < product.rows)
      MultiplyPanel<(kRows > 4 ? 4 : kRows - 1), kVectors>(product, row, column);
  }
}

inline void Multiply(const MatrixProduct& product) {
  // Three quarters of the registers hold sums: 32 of them with AVX-512, else 16.
  constexpr bool kManyRegisters = kLanes >= 16;
  for (int column = 0; column < product.columns;) {
    const int vectors = (product.columns - column) / kLanes;
    if (vectors == 1) {
      MultiplyPanel<8, 1>(product, 0, column);
      column += kLanes;
    } else if (vectors == 2 || vectors == 4) {
      MultiplyPanel<(kManyRegisters ? 8 : 6), 2>(product, 0, column);
      column += 2 * kLanes;
    } else {
      MultiplyPanel<(kManyRegisters ? 8 : 4), 3>(product, 0, column);
      column += 3 * kLanes;
    }
  }
}

}  // namespace transect::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
