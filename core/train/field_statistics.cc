#include "core/train/field_statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/physics/physics.h"

namespace transect {
namespace {

constexpr size_t kFewestDifferences = 8;

using Track = std::vector<float>;

// Each spacecraft's measurements of one field, in order of time.
std::vector<Track> SplitIntoTracks(const std::vector<float>& values,
                                   const std::vector<int>& spacecraft) {
  std::vector<Track> tracks;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i == 0 || spacecraft[i] != spacecraft[i - 1]) tracks.emplace_back();
    if (!std::isnan(values[i])) tracks.back().push_back(values[i]);
  }
  return tracks;
}

double Quantile(std::vector<float>& values, double share) {
  const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(share * values.size());
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

// White noise shows alike in differences of every order. A smooth signal fades from the high
// orders, and a front spoils fewest of the low ones, so the least estimate is the noise.
double EstimateNoise(std::vector<Track> tracks) {
  constexpr int kHighestOrder = 6;
  constexpr size_t kEnoughSamples = 20'000;     // A track.
  constexpr double kMedianOfGaussian = 0.6745;  // Of its size, in standard deviations.
  for (Track& track : tracks) track.resize(std::min(track.size(), kEnoughSamples));
  double least = 0;
  double variance_gain = 1;
  for (int order = 1; order <= kHighestOrder; ++order) {
    std::vector<float> sizes;
    for (Track& track : tracks) {
      if (track.empty()) continue;
      std::adjacent_difference(track.begin(), track.end(), track.begin());
      track.erase(track.begin());
      for (float difference : track) sizes.push_back(std::abs(difference));
    }
    if (sizes.size() < kFewestDifferences) return 0;
    variance_gain *= (4.0 * order - 2) / order;
    const double estimate = Quantile(sizes, 0.5) / (kMedianOfGaussian * std::sqrt(variance_gain));
    least = order == 1 ? estimate : std::min(least, estimate);
  }
  return least;
}

// A sample's value, unless it is a spike: the median of it and its two nearest neighbours.
float Despiked(const Track& track, size_t index) {
  if (track.size() < 3) return track[index];
  const float* v = &track[std::clamp<size_t>(index, 1, track.size() - 2) - 1];
  return std::clamp(v[1], std::min(v[0], v[2]), std::max(v[0], v[2]));
}

// How much the fields change from one short stretch of a track to the next, beyond their noise.
struct Changes {
  void Add(const std::vector<Track>& tracks, double noise) {
    constexpr int kStretchesPerTrack = 16;
    std::vector<float> changes;
    for (const Track& track : tracks) {
      const int length = std::max<int>(1, std::ssize(track) / kStretchesPerTrack);
      const auto mean_from = [&](int first) {
        double sum = 0;
        for (int i = first; i < first + length; ++i) sum += Despiked(track, i);
        return sum / length;
      };
      // Noise alone stays under this for over a quarter of the stretches.
      const double allowance = 0.5 * noise * std::sqrt(2.0 / length);
      for (int first = 0; first + 2 * length <= std::ssize(track); first += length) {
        changes.push_back(
            std::max(0.0, std::abs(mean_from(first + length) - mean_from(first)) - allowance));
      }
    }
    if (changes.size() < kFewestDifferences) return;
    mean += std::reduce(changes.begin(), changes.end(), 0.0) / changes.size();
    lower_quartile += Quantile(changes, 0.25);
  }

  // The quartile is 0 to 0.06 of the mean in shock tubes, and 0.3 to 0.4 in waves.
  double Flatness() const {
    return mean > 0 ? std::clamp((0.25 - lower_quartile / mean) / 0.2, 0.0, 1.0) : 0;
  }

  double mean = 0;
  double lower_quartile = 0;
};

FieldStatistics Describe(const std::vector<Track>& tracks) {
  FieldStatistics statistics = {.noise = EstimateNoise(tracks)};
  double squares = 0;
  for (const Track& track : tracks) {
    for (size_t i = 0; i < track.size(); ++i) {
      const float value = Despiked(track, i);
      const double deviation = value - statistics.mean;
      statistics.mean += deviation / ++statistics.count;
      squares += deviation * (value - statistics.mean);
    }
  }
  statistics.spread = std::sqrt(squares / std::max(statistics.count, 1));
  return statistics;
}

// Pools each vector's spreads, gives every spread a floor, and returns the largest.
double SettleSpreads(const std::vector<Field>& kinds, std::vector<FieldStatistics>& fields) {
  double largest = 1e-4;  // Single precision resolves nothing finer.
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i].component == 0) {
      fields[i].spread = fields[i + 1].spread = fields[i + 2].spread =
          std::hypot(fields[i].spread, fields[i + 1].spread, fields[i + 2].spread);
    }
    largest = std::max(largest, fields[i].spread);
  }
  // A field that hardly varies along the tracks may do so between them; but a positive one that is
  // small, like the pressure of a cold plasma, only in proportion.
  for (size_t i = 0; i < kinds.size(); ++i) {
    const double size =
        kinds[i].positive && fields[i].mean > 0 ? std::clamp(fields[i].mean, 1e-3, 1.0) : 1;
    fields[i].spread = std::max(fields[i].spread, 0.2 * largest * size);
  }
  return largest;
}

}  // namespace

EventStatistics DescribeSamples(const Problem& problem) {
  EventStatistics event;
  Changes changes;
  for (const std::vector<float>& values : problem.measurements) {
    const std::vector<Track> tracks = SplitIntoTracks(values, problem.spacecraft);
    changes.Add(tracks, event.fields.emplace_back(Describe(tracks)).noise);
  }
  event.flatness = changes.Flatness();
  event.amplitude = SettleSpreads(FindPhysics(problem.physics)->fields, event.fields);

  constexpr double kFewSamples = 300;
  int measured = 0;
  for (const FieldStatistics& field : event.fields) {
    if (field.count == 0) continue;
    const double noisiness =
        field.noise / field.spread * std::sqrt(std::min(1.0, kFewSamples / field.count));
    event.noisiness += (noisiness - event.noisiness) / ++measured;
  }
  return event;
}

}  // namespace transect
