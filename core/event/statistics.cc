#include "core/event/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace transect {
namespace {

// The mean of a stream once its extremes are clipped, from an even selection of bounded size.
class ClippedMean {
 public:
  // Skips NaN, and takes a negative value as zero.
  void Add(double value) {
    if (std::isnan(value) || (seen_++ & (stride_ - 1)) != 0) return;
    kept_.push_back(std::max(value, 0.0));
    if (kept_.size() < kCapacity) return;
    for (std::size_t i = 0; i < kCapacity / 2; ++i) kept_[i] = kept_[2 * i];
    kept_.resize(kCapacity / 2);
    stride_ *= 2;
  }

  double Finish() {
    if (kept_.empty()) return 0;
    std::ranges::sort(kept_);
    const double ceiling = kept_[kept_.size() - 1 - kept_.size() / kOneClippedIn];
    double sum = 0;
    for (const double value : kept_) sum += ceiling > 0 ? std::min(value, ceiling) : value;
    return sum / static_cast<double>(kept_.size());
  }

 private:
  static constexpr std::size_t kCapacity = 1 << 16;
  static constexpr std::size_t kOneClippedIn = 50;

  std::vector<double> kept_;
  std::uint64_t seen_ = 0;
  std::uint64_t stride_ = 1;
};

bool HasVector(const Sample& sample, ColumnId first) {
  const auto& values = sample.values;
  return !std::isnan(values[first]) || !std::isnan(values[first + 1]) ||
         !std::isnan(values[first + 2]);
}

void FindMeans(const Tracks& tracks, Statistics& statistics) {
  std::array<double, kColumns.size()> sums = {};
  std::array<std::int64_t, kColumns.size()> counts = {};
  Vector3 position_sum = {};
  SampleReader reader(tracks);
  while (const Sample* sample = reader.Next()) {
    if (statistics.samples++ == 0) statistics.period = {sample->time, sample->time};
    statistics.period.Include(sample->time);
    position_sum = Along(sample->position, 1, position_sum);
    for (const ColumnId variable : kVariables) {
      if (std::isnan(sample->values[variable])) continue;
      sums[variable] += sample->values[variable];
      ++counts[variable];
    }
  }
  statistics.repeated_values = reader.repeated_values();
  statistics.unused_temperatures = reader.unused_temperatures();
  statistics.mean_position = Along(position_sum, 1 / static_cast<double>(statistics.samples));
  for (const ColumnId variable : kVariables) statistics.measured[variable] = counts[variable] > 0;
  for (VectorStatistics* vector : {&statistics.velocity, &statistics.field}) {
    for (int i = 0; i < 3; ++i) {
      const int column = vector->first_component + i;
      if (counts[column] > 0) vector->mean[i] = sums[column] / static_cast<double>(counts[column]);
    }
  }
}

// Accumulates the covariance of one vector.
class Scatter {
 public:
  void Add(const Vector3& deviation) {
    for (int i = 0; i < 3; ++i) sums_[i] = Along(deviation, deviation[i], sums_[i]);
    ++count_;
  }

  std::array<Vector3, 3> Covariance() const {
    const double weight = 1 / std::max(count_, 1.0);
    return {Along(sums_[0], weight), Along(sums_[1], weight), Along(sums_[2], weight)};
  }

 private:
  std::array<Vector3, 3> sums_ = {};
  double count_ = 0;
};

void FindSpreads(const Tracks& tracks, Statistics& statistics) {
  ClippedMean density;
  ClippedMean pressure;
  ClippedMean field_squared;
  ClippedMean velocity_variance;
  Scatter velocity_scatter;
  Scatter field_scatter;
  SampleReader reader(tracks);
  while (const Sample* sample = reader.Next()) {
    density.Add(sample->values[kRho]);
    pressure.Add(sample->values[kP]);
    if (HasVector(*sample, kVx)) {
      const Vector3 deviation = statistics.velocity.Deviation(*sample);
      velocity_scatter.Add(deviation);
      velocity_variance.Add(Dot(deviation, deviation));
    }
    if (HasVector(*sample, kBx)) {
      const Vector3 deviation = statistics.field.Deviation(*sample);
      const Vector3 field = Along(deviation, 1, statistics.field.mean);
      field_scatter.Add(deviation);
      field_squared.Add(Dot(field, field));
    }
  }
  statistics.velocity.covariance = velocity_scatter.Covariance();
  statistics.field.covariance = field_scatter.Covariance();
  statistics.typical_density = density.Finish();
  statistics.typical_pressure = pressure.Finish();
  statistics.typical_field_squared = field_squared.Finish();
  const double variance = velocity_variance.Finish();
  statistics.typical_velocity_variance = statistics.velocity.IsResolved(variance) ? variance : 0;
}

// Takes any spikes out of the mean flow, which sets the frame. Returns whether there were any.
bool DropSpikesFromFlow(const Tracks& tracks, Statistics& statistics) {
  constexpr double kSpikeInDeviations = 10;
  const double limit =
      kSpikeInDeviations * kSpikeInDeviations * statistics.typical_velocity_variance;
  if (limit == 0) return false;
  Vector3 sum = {};
  double kept = 0;
  bool spiked = false;
  SampleReader reader(tracks);
  while (const Sample* sample = reader.Next()) {
    if (!HasVector(*sample, kVx)) continue;
    const Vector3 deviation = statistics.velocity.Deviation(*sample);
    if (Dot(deviation, deviation) > limit) {
      spiked = true;
    } else {
      sum = Along(deviation, 1, sum);
      ++kept;
    }
  }
  if (spiked) statistics.velocity.mean = Along(sum, 1 / kept, statistics.velocity.mean);
  return spiked;
}

}  // namespace

Vector3 VectorStatistics::Deviation(const Sample& sample) const {
  Vector3 deviation = {};
  for (int i = 0; i < 3; ++i) {
    const double value = sample.values[first_component + i];
    if (!std::isnan(value)) deviation[i] = value - mean[i];
  }
  return deviation;
}

Statistics Statistics::Of(const Tracks& tracks) {
  Statistics statistics;
  FindMeans(tracks, statistics);
  FindSpreads(tracks, statistics);
  if (DropSpikesFromFlow(tracks, statistics)) FindSpreads(tracks, statistics);
  return statistics;
}

}  // namespace transect
