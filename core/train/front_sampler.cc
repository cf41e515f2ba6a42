#include "core/train/front_sampler.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/train/measurement_sampler.h"

namespace transect {
namespace {

// A front is a change of at least this, over the spread, and this many times those beside it.
constexpr double kLeastJump = 0.06;
constexpr double kLeastContrast = 4;
constexpr size_t kMostGaps = 32;
constexpr float kWeight = 0.02F;  // Against a real sample's 1.

// NaN between two spacecraft.
double Jump(const Problem& problem, const EventStatistics& statistics, int sample) {
  if (problem.spacecraft[sample] != problem.spacecraft[sample + 1]) return NAN;
  double squares = 0;
  for (size_t field = 0; field < problem.measurements.size(); ++field) {
    const std::vector<float>& values = problem.measurements[field];
    if (values.empty()) continue;
    const double change = (values[sample + 1] - values[sample]) / statistics.fields[field].spread;
    squares += change * change;
  }
  return std::sqrt(squares);
}

}  // namespace

FrontSampler::FrontSampler(const Problem& problem, const EventStatistics& statistics)
    : problem_(problem) {
  // A NaN, as from a field that one of the samples lacks, fails every comparison.
  const auto jump = [&](int sample) { return Jump(problem, statistics, sample); };
  for (int i = 1; i + 2 < std::ssize(problem.spacecraft); ++i) {
    const double size = jump(i);
    if (size > kLeastJump && size > kLeastContrast * jump(i - 1) &&
        size > kLeastContrast * jump(i + 1)) {
      gaps_.push_back(i);
    }
  }
  std::ranges::stable_sort(gaps_, std::greater(), jump);
  gaps_.resize(std::min(gaps_.size(), kMostGaps));
}

void FrontSampler::Append(Random random, Batch& batch) const {
  for (int gap : gaps_) {
    for (auto [near, far] : {std::pair(gap, gap + 1), std::pair(gap + 1, gap)}) {
      const auto fraction = static_cast<float>(random.Uniform(0, 0.5));
      for (size_t axis = 0; axis < batch.coordinates.size(); ++axis) {
        batch.coordinates[axis].push_back(
            std::lerp(problem_.coordinates[axis][near], problem_.coordinates[axis][far], fraction));
      }
      for (int field = 0; field < std::ssize(problem_.measurements); ++field) {
        const std::vector<float>& values = problem_.measurements[field];
        batch.inputs[MeasurementColumn(field)].push_back(values.empty() ? 0 : values[near]);
        // The chance that this place has the near values, less the chance that it has the far ones.
        batch.inputs[WeightColumn(field)].push_back(kWeight * (1 - 2 * fraction));
      }
    }
  }
}

}  // namespace transect
