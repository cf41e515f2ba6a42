#ifndef TRANSECT_BENCH_CASES_GENERATED_CASE_H_
#define TRANSECT_BENCH_CASES_GENERATED_CASE_H_

#include <cmath>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "bench/cases/solution.h"

namespace transect::bench {

// A straight pass. Times are fractions of the case's duration.
struct Track {
  double first_t, first_x, last_t, last_x;
};

// A known flow on 0 < x < 1, and the spacecraft that fly through it.
struct GeneratedCase {
  // The time and place at `fraction` of the way along a track.
  std::pair<double, double> Along(const Track& track, double fraction) const {
    return {duration * std::lerp(track.first_t, track.last_t, fraction),
            std::lerp(track.first_x, track.last_x, fraction)};
  }

  std::string name;
  bool magnetic = false;
  double gamma = 5.0 / 3;
  double start = 0;  // Of the domain.
  double duration = 0;
  Solution solution;
  std::vector<Track> tracks;
  double noise = 0;  // The standard deviation added to every measurement.
};

// "sod", "sod-single", "ryu-jones-4a", "brio-wu" and "brio-wu-noisy" are the paper's experiments.
// "shock-tube" is Sod's, with gamma 1.4, and "contrast" has densities of 1 and 0.01. The names
// "gas-N", "mhd-N", "waves-N" and "noisy-N" give random Riemann problems for gas and plasma, random
// steepening waves, and a Riemann problem under noise, each with a random layout of tracks; N seeds
// it.
absl::StatusOr<GeneratedCase> GenerateCase(std::string_view name);

// Writes job.toml, passes.csv and truth.csv.
absl::Status WriteCase(const GeneratedCase& generated, const std::filesystem::path& folder);

}  // namespace transect::bench

#endif  // TRANSECT_BENCH_CASES_GENERATED_CASE_H_
