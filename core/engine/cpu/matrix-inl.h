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

// Computes a block of C that fits in registers. Its pointers are to the block's own first elements.
template <int kRows, int kVectors, bool kAccumulate>
HWY_INLINE void MultiplyBlock(const float* a, ptrdiff_t a_row_stride, ptrdiff_t a_depth_stride,
                              const float* b, const float* b_end, float* c, ptrdiff_t columns) {
  Vec sum[kRows][kVectors];
  TRANSECT_UNROLL for (int i = 0; i < kRows; ++i) {
    TRANSECT_UNROLL for (int j = 0; j < kVectors; ++j) sum[i][j] = hn::Zero(kTag);
  }
#pragma GCC unroll 2
  do {
    Vec b_row[kVectors];
    TRANSECT_UNROLL for (int j = 0; j < kVectors; ++j) b_row[j] = hn::Load(kTag, b + j * kLanes);
    TRANSECT_UNROLL for (int i = 0; i < kRows; ++i) {
      const Vec factor = hn::Set(kTag, a[i * a_row_stride]);
      TRANSECT_UNROLL for (int j = 0; j < kVectors; ++j) {
        sum[i][j] = hn::MulAdd(factor, b_row[j], sum[i][j]);
      }
    }
    a += a_depth_stride;
    b += columns;
  } while (b != b_end);

  TRANSECT_UNROLL for (int i = 0; i < kRows; ++i, c += columns) {
    TRANSECT_UNROLL for (int j = 0; j < kVectors; ++j) {
      if (kAccumulate) sum[i][j] += hn::Load(kTag, c + j * kLanes);
      hn::Store(sum[i][j], kTag, c + j * kLanes);
    }
  }
}

// Computes kVectors of C's columns, from `row` down.
template <int kRows, int kVectors, bool kAccumulate>
HWY_NOINLINE void MultiplyPanel(const MatrixProduct& product, int row, int column) {
  // Copies, which the compiler knows that no store changes.
  const ptrdiff_t rows = product.rows;
  const ptrdiff_t columns = product.columns;
  const ptrdiff_t a_row_stride = product.a_row_stride;
  const ptrdiff_t a_depth_stride = product.a_depth_stride;
  const float* a = product.a + row * a_row_stride;
  const float* const b = product.b + column;
  const float* const b_end = b + product.depth * columns;
  float* c = product.c + row * columns + column;
  for (; row + kRows <= rows; row += kRows, a += kRows * a_row_stride, c += kRows * columns) {
    MultiplyBlock<kRows, kVectors, kAccumulate>(a, a_row_stride, a_depth_stride, b, b_end, c,
                                                columns);
  }
  if constexpr (kRows > 1) {
    if (row < rows) {
      MultiplyPanel<(kRows > 4 ? 4 : kRows - 1), kVectors, kAccumulate>(product, row, column);
    }
  }
}

template <bool kAccumulate>
void MultiplyPanels(const MatrixProduct& product) {
  // Three quarters of the registers hold sums: 32 of them with AVX-512, else 16.
  constexpr bool kManyRegisters = kLanes >= 16;
  for (int column = 0; column < product.columns;) {
    const int vectors = (product.columns - column) / kLanes;
    if (vectors == 1) {
      MultiplyPanel<8, 1, kAccumulate>(product, 0, column);
      column += kLanes;
    } else if (vectors == 2 || vectors == 4) {
      MultiplyPanel<(kManyRegisters ? 8 : 6), 2, kAccumulate>(product, 0, column);
      column += 2 * kLanes;
    } else {
      MultiplyPanel<(kManyRegisters ? 8 : 4), 3, kAccumulate>(product, 0, column);
      column += 3 * kLanes;
    }
  }
}

inline void Multiply(const MatrixProduct& product) {
  (product.accumulate ? MultiplyPanels<true> : MultiplyPanels<false>)(product);
}

inline void AddRows(int rows, int columns, const float* from, int from_stride, float* to,
                    int to_stride) {
  for (int column = 0; column < columns; column += kLanes) {
    for (int row = 0; row < rows; ++row) {
      float* target = to + row * to_stride + column;
      hn::Store(hn::Load(kTag, target) + hn::Load(kTag, from + row * from_stride + column), kTag,
                target);
    }
  }
}

}  // namespace transect::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
