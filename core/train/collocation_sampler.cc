#include "core/train/collocation_sampler.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace transect {
namespace {

// The share of points that follow the jumps; the rest are spread evenly.
constexpr double kFocusedShare = 0.6;

// About four thousand cells, in one to three space dimensions.
std::vector<int> CellsFor(size_t axes) {
  if (axes == 2) return {32, 128};
  return axes == 3 ? std::vector{8, 32, 32} : std::vector{4, 8, 8, 8};
}

int Product(const std::vector<int>& sizes, int extra) {
  return std::transform_reduce(sizes.begin(), sizes.end(), 1, std::multiplies(),
                               [extra](int size) { return size + extra; });
}

}  // namespace

CollocationSampler::CollocationSampler(const Problem& problem, const Predictor& fields)
    : problem_(problem), cells_(CellsFor(problem.region.size())), cumulative_(1) {
  const std::vector<float> jumps = Jumps(fields);
  const double mean = std::reduce(jumps.begin(), jumps.end(), 0.0) / jumps.size();
  const bool usable = mean > 0 && std::isfinite(mean);
  for (float jump : jumps) {
    cumulative_.push_back(cumulative_.back() +
                          std::lerp(1, usable ? jump / mean : 1, kFocusedShare));
  }
}

// For each cell, the norm of the fields' ranges over its corners.
std::vector<float> CollocationSampler::Jumps(const Predictor& fields) const {
  const int axes = static_cast<int>(cells_.size());
  const int corners = Product(cells_, 1);
  std::vector<std::vector<float>> coordinates(axes, std::vector<float>(corners));
  std::vector<int> first_corners;  // [cell]
  std::vector<double> fractions(axes);
  for (int corner = 0; corner < corners; ++corner) {
    for (int axis = axes - 1, rest = corner; axis >= 0; rest /= cells_[axis--] + 1) {
      fractions[axis] = static_cast<double>(rest % (cells_[axis] + 1)) / cells_[axis];
    }
    Place(fractions, corner, coordinates);
    if (std::ranges::max(fractions) < 1) first_corners.push_back(corner);
  }

  std::vector<float> jumps(first_corners.size());
  for (std::vector<float>& low : fields.Predict(coordinates)) {
    std::vector<float> high = low;
    for (int axis = axes - 1, stride = 1; axis >= 0; stride *= cells_[axis--] + 1) {
      for (int i = 0; i + stride < corners; ++i) low[i] = std::min(low[i], low[i + stride]);
      for (int i = 0; i + stride < corners; ++i) high[i] = std::max(high[i], high[i + stride]);
    }
    for (size_t cell = 0; cell < jumps.size(); ++cell) {
      const float range = high[first_corners[cell]] - low[first_corners[cell]];
      jumps[cell] += range * range;
    }
  }
  for (float& jump : jumps) jump = std::sqrt(jump);
  return jumps;
}

void CollocationSampler::Draw(int count, Random random, Batch& batch) const {
  const int axes = static_cast<int>(cells_.size());
  batch.Resize(axes, 1, count);
  // Even steps in time, and irrational ones in space: the inverse powers of the root of x^axes = x
  // + 1.
  double root = 2;
  for (int i = 0; i < 30; ++i) root = std::pow(1 + root, 1.0 / axes);
  std::vector<double> lattice(axes), steps(axes), fractions(axes);
  for (int axis = 0; axis < axes; ++axis) {
    lattice[axis] = random.Uniform();
    steps[axis] = axis == 0 ? 1.0 / count : std::pow(root, -axis);
  }

  for (int point = 0; point < count; ++point) {
    // Inverts the distribution along one axis after another, narrowing down to a cell.
    const double* block = cumulative_.data();
    int size = static_cast<int>(cumulative_.size()) - 1;
    for (int axis = 0; axis < axes; ++axis) {
      lattice[axis] += steps[axis] - (lattice[axis] + steps[axis] >= 1);
      const double target = block[0] + lattice[axis] * (block[size] - block[0]);
      int slice = 0;
      for (int half = cells_[axis] / 2; half > 0; half /= 2) {
        size /= 2;
        const int upper = block[size] <= target;
        block += upper * size;
        slice += upper * half;
      }
      fractions[axis] = (slice + (target - block[0]) / (block[size] - block[0])) / cells_[axis];
    }
    Place(fractions, point, batch.coordinates);
    batch.inputs[kWeightColumn][point] = 1 / (block[1] - block[0]);
  }
}

void CollocationSampler::Place(const std::vector<double>& fractions, int point,
                               std::vector<std::vector<float>>& coordinates) const {
  for (size_t axis = 0; axis < fractions.size(); ++axis) {
    const Interval& interval = problem_.region[axis];
    coordinates[axis][point] = interval.low + fractions[axis] * interval.length() +
                               problem_.drift[axis] * coordinates[0][point];
  }
}

}  // namespace transect
