#ifndef TRANSECT_CORE_TRAIN_MOMENTS_H_
#define TRANSECT_CORE_TRAIN_MOMENTS_H_

#include <cmath>

namespace transect {

// Adam's running averages of a gradient and its square, and the step that they give.
struct Moments {
  float Mean(float old, float gradient) const { return beta1 * old + (1 - beta1) * gradient; }
  float MeanSquare(float old, float square) const { return beta2 * old + (1 - beta2) * square; }
  float Direction(float mean, float mean_square) const {
    return mean / (std::sqrt(mean_square) + epsilon);
  }

  // Undoes the averages' start at zero, after this many steps.
  float BiasCorrection(int steps) const {
    return static_cast<float>(std::sqrt(1 - std::pow(beta2, steps)) / (1 - std::pow(beta1, steps)));
  }

  float beta1;
  float beta2;
  float epsilon;
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_MOMENTS_H_
