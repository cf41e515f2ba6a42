#ifndef TRANSECT_CORE_ENGINE_CPU_KERNELS_H_
#define TRANSECT_CORE_ENGINE_CPU_KERNELS_H_

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// The SIMD kernels of the CPU engine. They are compiled once for each instruction set, and all else
// reaches them through a table. Every array is aligned to a vector, and a row of neurons is padded
// to a whole number of vectors.

namespace transect::cpu {

// Points that go through the network and the equations together, staying in cache.
inline constexpr int kTilePoints = 32;

// C = A B, or C += A B. B and C are row-major. A is read a number at a time, so any strides do, and
// its transpose is free.
struct MatrixProduct {
  int rows = 0;     // Of A and C.
  int columns = 0;  // Of B and C; a whole number of vectors.
  int depth = 0;    // Columns of A and rows of B.
  const float* a = nullptr;
  int a_row_stride = 0;
  int a_depth_stride = 0;
  const float* b = nullptr;
  float* c = nullptr;
  bool accumulate = false;
};

// A jet is a value with its derivatives, in streams: the value, the first derivatives, the second.
struct JetShape {
  static constexpr int kMaxStreams = 15;  // 1 + 4 + 10, in four dimensions.

  int streams() const { return 1 + firsts + seconds; }

  int firsts = 0;
  int seconds = 0;
  // For each second derivative, the two first-order streams that it combines.
  std::array<std::array<int, 2>, kMaxStreams> pairs = {};
};

// Describes the arrays of one layer, which are [point][stream][neuron].
struct LayerTile {
  JetShape shape;

  int width = 0;
  bool sigmoid = false;  // Else tanh.
};

// U and V of a gated network, and the loss's gradient with respect to them.
struct GateBranches {
  const float* u = nullptr;
  const float* v = nullptr;
  float* u_adjoint = nullptr;
  float* v_adjoint = nullptr;
  bool accumulate = false;  // Into the adjoints; else they are overwritten.
};

// One step of a Program. Operands are offsets of slots, each of kTilePoints numbers.
struct Instruction {
  enum class Code : std::uint8_t {
    kNegate,
    kExp,
    kLog,
    kSqrt,
    kSin,
    kCos,
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kMultiplyAdd,       // a b + c
    kMultiplySubtract,  // a b - c
    kSubtractProduct,   // c - a b
  };

  Code code;
  std::uint32_t result, a, b, c;
};

struct Kernels {
  int Padded(int count) const { return (count + lanes - 1) / lanes * lanes; }

  std::string_view instruction_set;
  int lanes;

  void (*multiply)(const MatrixProduct& product);

  // Adds `rows` rows of `columns` numbers, a whole number of vectors. A stride may be zero.
  void (*add_rows)(int rows, int columns, const float* from, int from_stride, float* to,
                   int to_stride);

  // z = f(z + bias).
  void (*activate)(const LayerTile& tile, const float* bias, float* z);
  // z = f(z + bias), then h = (1 - z) u + z v.
  void (*activate_gate)(const LayerTile& tile, const float* bias, const GateBranches& branches,
                        float* z, float* h);
  // The two above in reverse. `adjoint` comes as the gradient with respect to the layer's result
  // and leaves as that with respect to its linear part; `z` is what the forward kernel left.
  void (*activate_adjoint)(const LayerTile& tile, const float* z, float* adjoint,
                           float* bias_gradient);
  void (*activate_gate_adjoint)(const LayerTile& tile, const float* z, const GateBranches& branches,
                                float* adjoint, float* bias_gradient);

  void (*interpret)(std::span<const Instruction> instructions, float* slots);
};

// The kernels that this processor can run, fastest first; the last is the portable fallback.
const std::vector<Kernels>& SupportedKernels();

inline const Kernels& BestKernels() { return SupportedKernels().front(); }

}  // namespace transect::cpu

#endif  // TRANSECT_CORE_ENGINE_CPU_KERNELS_H_
