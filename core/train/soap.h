#ifndef TRANSECT_CORE_TRAIN_SOAP_H_
#define TRANSECT_CORE_TRAIN_SOAP_H_

#include <span>
#include <vector>

#include "core/engine/cpu/aligned_floats.h"
#include "core/network/parameter_layout.h"
#include "core/train/moments.h"

namespace transect {

// SOAP (Vyas et al. 2024, arXiv:2409.11321) for one layer, its bias taken as a row of its weights.
// With G the gradient, it runs Adam on P G Q^T, where the rows of P and Q are the eigenvectors of
// the running averages of G G^T and G^T G. That approximates a second-order step, which matters
// because the data and the equations pull in nearly opposite directions.
class SoapLayer {
 public:
  // Row-major, with rows padded as the matrix kernel requires.
  struct Matrix {
    Matrix(int rows, int columns);

    float& operator()(int row, int column) { return values[row * stride + column]; }
    float operator()(int row, int column) const { return values[row * stride + column]; }

    int rows, columns, stride;
    cpu::AlignedFloats values;
  };

  explicit SoapLayer(const Layer& layer);

  // Takes this layer's part of whole vectors. `step` counts from 1.
  void Step(const Moments& moments, int step, std::span<const float> gradient, float rate,
            std::span<float> parameters);

 private:
  // One of the gradient's two covariances, with its eigenvectors.
  struct Side {
    explicit Side(int size);

    // Adds a^T a to the running average.
    void Observe(const Moments& moments, const Matrix& a);
    // One step of orthogonal iteration. Returns where each new eigenvector was before.
    std::vector<int> Refresh();

    Matrix covariance, basis, basis_transposed, scratch;
  };

  void RefreshBases();
  void Rotate(const Matrix& from, Matrix& to);

  int offset_;
  Side left_, right_;
  Matrix mean_;         // In the parameters' own basis, so that a refresh leaves it alone.
  Matrix mean_square_;  // In the rotated basis.
  Matrix gradient_, gradient_transposed_, rotated_, half_rotated_;
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_SOAP_H_
