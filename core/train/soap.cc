#include "core/train/soap.h"

#include <Eigen/QR>
#include <algorithm>
#include <numeric>

#include "core/engine/cpu/kernels.h"

namespace transect {
namespace {

using Matrix = SoapLayer::Matrix;

constexpr int kStepsBetweenRefreshes = 10;

// c = a b, or c = a^T b.
void Multiply(const Matrix& a, bool transpose_a, const Matrix& b, Matrix& c) {
  cpu::BestKernels().multiply({.rows = c.rows,
                               .columns = c.stride,
                               .depth = b.rows,
                               .a = a.values.data(),
                               .a_row_stride = transpose_a ? 1 : a.stride,
                               .a_depth_stride = transpose_a ? a.stride : 1,
                               .b = b.values.data(),
                               .c = c.values.data()});
}

void Transpose(const Matrix& from, Matrix& to) {
  for (int i = 0; i < to.rows; ++i) {
    for (int j = 0; j < to.columns; ++j) to(i, j) = from(j, i);
  }
}

}  // namespace

SoapLayer::Matrix::Matrix(int rows, int columns)
    : rows(rows),
      columns(columns),
      stride(cpu::BestKernels().Padded(columns)),
      values(rows * stride) {}

SoapLayer::Side::Side(int size)
    : covariance(size, size), basis(size, size), basis_transposed(size, size), scratch(size, size) {
  for (int i = 0; i < size; ++i) basis(i, i) = basis_transposed(i, i) = 1;
}

void SoapLayer::Side::Observe(const Moments& moments, const Matrix& a) {
  Multiply(a, true, a, scratch);
  std::ranges::transform(
      covariance.values, scratch.values, covariance.values.begin(),
      [moments](float old, float square) { return moments.MeanSquare(old, square); });
}

std::vector<int> SoapLayer::Side::Refresh() {
  const int size = basis.rows;
  Multiply(basis, false, covariance, scratch);
  std::vector<float> eigenvalues(size);
  for (int i = 0; i < size; ++i) {
    eigenvalues[i] = std::inner_product(&basis(i, 0), &basis(i, 0) + size, &scratch(i, 0), 0.0F);
  }
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int a, int b) { return eigenvalues[a] > eigenvalues[b]; });

  // Scaled, since QR squares these squares of small gradients.
  const float largest = eigenvalues[order[0]];
  Eigen::MatrixXf columns(size, size);
  for (int i = 0; i < size; ++i) {
    columns.col(i) =
        Eigen::VectorXf::Map(&scratch(order[i], 0), size) / (largest > 0 ? largest : 1);
  }
  const Eigen::MatrixXf orthogonal = columns.householderQr().householderQ();
  for (int i = 0; i < size; ++i) std::copy_n(&orthogonal(0, i), size, &basis(i, 0));
  Transpose(basis, basis_transposed);
  return order;
}

SoapLayer::SoapLayer(const Layer& layer)
    : offset_(layer.weights),
      left_(layer.inputs + 1),
      right_(layer.outputs),
      mean_(layer.inputs + 1, layer.outputs),
      mean_square_(mean_),
      gradient_(mean_),
      gradient_transposed_(layer.outputs, layer.inputs + 1),
      rotated_(mean_),
      half_rotated_(mean_) {}

void SoapLayer::Step(const Moments& moments, int step, std::span<const float> gradient, float rate,
                     std::span<float> parameters) {
  const int columns = mean_.columns;
  for (int i = 0; i < mean_.rows; ++i) {
    std::copy_n(&gradient[offset_ + i * columns], columns, &gradient_(i, 0));
  }
  Transpose(gradient_, gradient_transposed_);
  left_.Observe(moments, gradient_transposed_);
  right_.Observe(moments, gradient_);
  if (step % kStepsBetweenRefreshes == 1) RefreshBases();

  std::ranges::transform(mean_.values, gradient_.values, mean_.values.begin(),
                         [moments](float old, float g) { return moments.Mean(old, g); });
  Rotate(gradient_, rotated_);
  std::ranges::transform(mean_square_.values, rotated_.values, mean_square_.values.begin(),
                         [moments](float old, float g) { return moments.MeanSquare(old, g * g); });
  Rotate(mean_, rotated_);
  // Just after a refresh the two averages describe different directions, and their ratio is
  // unbounded.
  std::ranges::transform(rotated_.values, mean_square_.values, rotated_.values.begin(),
                         [moments](float mean, float square) {
                           return moments.Direction(mean, std::max(square, mean * mean / 4));
                         });

  Multiply(left_.basis, true, rotated_, half_rotated_);
  Multiply(half_rotated_, false, right_.basis, rotated_);
  for (int i = 0; i < mean_.rows; ++i) {
    float* row = &parameters[offset_ + i * columns];
    std::transform(row, row + columns, &rotated_(i, 0), row,
                   [rate](float weight, float direction) { return weight - rate * direction; });
  }
}

void SoapLayer::RefreshBases() {
  const std::vector<int> rows = left_.Refresh();
  const std::vector<int> columns = right_.Refresh();
  for (int i = 0; i < mean_.rows; ++i) {
    for (int j = 0; j < mean_.columns; ++j) rotated_(i, j) = mean_square_(rows[i], columns[j]);
  }
  std::swap(rotated_, mean_square_);
}

void SoapLayer::Rotate(const Matrix& from, Matrix& to) {
  Multiply(left_.basis, false, from, half_rotated_);
  Multiply(half_rotated_, false, right_.basis_transposed, to);
}

}  // namespace transect
