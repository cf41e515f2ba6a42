#ifndef TRANSECT_CORE_TRAIN_COLLOCATION_SAMPLER_H_
#define TRANSECT_CORE_TRAIN_COLLOCATION_SAMPLER_H_

#include <vector>

#include "core/engine/engine.h"
#include "core/engine/predictor.h"
#include "core/train/problem.h"
#include "core/train/random.h"

namespace transect {

// Draws the points at which the equations are imposed. A shock covers a thousandth of the region
// and gives most of the gradient, so an even spread of a few hundred points often misses it. This
// puts most points where the fields jump, and weighs each by the inverse of its density: the loss
// is the same integral, with far less noise. Immutable; `problem` must outlive it.
class CollocationSampler {
 public:
  static constexpr int kWeightColumn = 0;

  // Looks for the jumps in `fields` on a coarse grid.
  CollocationSampler(const Problem& problem, const Predictor& fields);

  // A randomly shifted lattice, warped to follow the density.
  void Draw(int count, Random random, Batch& batch) const;

 private:
  // Maps a place in the unit cube to the moving region.
  void Place(const std::vector<double>& fractions, int point,
             std::vector<std::vector<float>>& coordinates) const;
  std::vector<float> Jumps(const Predictor& fields) const;

  const Problem& problem_;
  std::vector<int> cells_;          // [axis], each a power of two.
  std::vector<double> cumulative_;  // The density summed over earlier cells, the last axis fastest.
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_COLLOCATION_SAMPLER_H_
