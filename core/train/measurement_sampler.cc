#include "core/train/measurement_sampler.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace transect {

MeasurementSampler::MeasurementSampler(const Problem& problem) : problem_(problem) {
  const int fields = static_cast<int>(problem.measurements.size());
  const int samples = static_cast<int>(problem.spacecraft.size());
  std::vector<int> counts(fields);
  std::map<unsigned, std::vector<int>> samples_by_fields;
  for (int sample = 0; sample < samples; ++sample) {
    unsigned measured = 0;
    for (int field = 0; field < fields; ++field) {
      if (problem.measurements[field].empty() || std::isnan(problem.measurements[field][sample])) {
        continue;
      }
      measured |= 1U << field;
      ++counts[field];
    }
    if (measured != 0) samples_by_fields[measured].push_back(sample);
  }

  const auto measured_fields = fields - std::ranges::count(counts, 0);
  for (auto& [measured, members] : samples_by_fields) {
    Group& group = groups_.emplace_back(std::move(members), std::vector<float>(fields));
    const int size = static_cast<int>(group.samples.size());
    for (int field = 0; field < fields; ++field) {
      if ((measured >> field) & 1) group.weights[field] = static_cast<float>(size) / counts[field];
    }
    const double share =
        std::accumulate(group.weights.begin(), group.weights.end(), 0.0) / measured_fields;
    group.quota =
        samples <= kBatchSize ? size : std::clamp<int>(std::lround(share * kBatchSize), 1, size);
    size_ += group.quota;
  }
  for (Group& group : groups_) {
    for (float& weight : group.weights) weight *= static_cast<float>(size_) / group.quota;
  }
}

void MeasurementSampler::Draw(Random random, Batch& batch) const {
  const int fields = static_cast<int>(problem_.measurements.size());
  batch.Resize(static_cast<int>(problem_.coordinates.size()), WeightColumn(fields - 1) + 1, size_);
  std::vector<int> chosen;
  int first = 0;
  for (const Group& group : groups_) {
    const std::int64_t size = std::ssize(group.samples);
    const auto phase = static_cast<std::int64_t>(random.Uniform() * size);
    chosen.resize(group.quota);
    for (int i = 0; i < group.quota; ++i) {
      chosen[i] = group.samples[(phase + i * size) / group.quota];
    }
    const auto gather = [&](const std::vector<float>& from, std::vector<float>& to) {
      std::ranges::transform(chosen, &to[first], [&](int sample) { return from[sample]; });
    };
    for (size_t axis = 0; axis < batch.coordinates.size(); ++axis) {
      gather(problem_.coordinates[axis], batch.coordinates[axis]);
    }
    for (int field = 0; field < fields; ++field) {
      std::fill_n(&batch.inputs[WeightColumn(field)][first], group.quota, group.weights[field]);
      if (group.weights[field] > 0) {
        gather(problem_.measurements[field], batch.inputs[MeasurementColumn(field)]);
      }
    }
    first += group.quota;
  }
}

}  // namespace transect
