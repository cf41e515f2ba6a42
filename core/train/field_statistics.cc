#include "core/train/field_statistics.h"

#include <algorithm>
#include <cmath>

#include "core/physics/physics.h"

namespace transect {
namespace {

// Third differences cancel smooth variation, and their median ignores the few that span a shock.
double EstimateNoise(const std::vector<float>& values, const std::vector<int>& spacecraft) {
  constexpr int kFewestDifferences = 8;
  std::vector<float> differences;
  float last[3] = {};
  int run = 0;
  int current = -1;
  for (size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) continue;
    if (spacecraft[i] != current) run = 0;
    current = spacecraft[i];
    if (++run > 3) differences.push_back(std::abs(values[i] - 3 * (last[2] - last[1]) - last[0]));
    last[0] = last[1];
    last[1] = last[2];
    last[2] = values[i];
  }
  if (differences.size() < kFewestDifferences) return 0;
  const auto median = differences.begin() + std::ssize(differences) / 2;
  std::ranges::nth_element(differences, median);
  // A third difference has 20 times the variance, and a Gaussian's median size is 0.6745 sigma.
  return *median / (0.6745 * std::sqrt(20));
}

FieldStatistics Describe(const std::vector<float>& values, const std::vector<int>& spacecraft) {
  FieldStatistics statistics = {.noise = EstimateNoise(values, spacecraft)};
  double squares = 0;
  for (float value : values) {
    if (std::isnan(value)) continue;
    const double deviation = value - statistics.mean;
    statistics.mean += deviation / ++statistics.count;
    squares += deviation * (value - statistics.mean);
  }
  statistics.spread = std::sqrt(squares / std::max(statistics.count, 1));
  return statistics;
}

}  // namespace

std::vector<FieldStatistics> DescribeFields(const Problem& problem) {
  const std::vector<Field>& fields = FindPhysics(problem.physics)->fields;
  std::vector<FieldStatistics> all;
  all.reserve(fields.size());
  for (const std::vector<float>& values : problem.measurements)
    all.push_back(Describe(values, problem.spacecraft));
  double largest = 0;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].component == 0) {
      all[i].spread = all[i + 1].spread = all[i + 2].spread =
          std::hypot(all[i].spread, all[i + 1].spread, all[i + 2].spread);
    }
    largest = std::max(largest, all[i].spread);
  }
  // A field that hardly varies along the tracks may do so between them.
  for (FieldStatistics& field : all) field.spread = std::max({field.spread, 0.2 * largest, 1e-4});
  return all;
}

}  // namespace transect
