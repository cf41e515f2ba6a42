#include "bench/cases/generated_case.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "bench/cases/exact_riemann.h"
#include "bench/cases/finite_volume.h"
#include "core/status_macros.h"
#include "core/train/random.h"

namespace transect::bench {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

std::vector<Track> ParallelTracks(int count, double rise) {
  std::vector<Track> tracks(count);
  for (int i = 0; i < count; ++i) {
    const double first = 0.02 + (0.98 - rise) * (i + 0.5) / count;
    tracks[i] = {first, 0, first + rise, 1};
  }
  return tracks;
}

// Fast parallel passes, fast ones that cross, or a slow swarm, of up to five spacecraft.
std::vector<Track> RandomTracks(Random& random, bool slow) {
  const int count = static_cast<int>(random.Uniform(slow ? 4 : 1, 6));
  std::vector<Track> tracks = ParallelTracks(count, random.Uniform(0.3, 0.7));
  const bool crossing = random.Uniform() < 0.5;
  for (int i = 0; i < count; ++i) {
    Track& track = tracks[i];
    if (slow) {
      const auto place = [&] {
        return std::clamp(i / (count - 1.0) + random.Uniform(-0.15, 0.15), 0.01, 0.99);
      };
      track = {0, place(), 1, place()};
    } else if (crossing && i % 2 == 1) {
      std::swap(track.first_x, track.last_x);
    }
  }
  return tracks;
}

GeneratedCase ShockTube(const State& left, const State& right, double gamma, double diaphragm,
                        double reach) {
  GeneratedCase tube = {.magnetic = left[kBx] != 0, .gamma = gamma};
  tube.duration = reach / std::max(SignalSpeed(left, gamma), SignalSpeed(right, gamma));
  tube.start = 0.08 * tube.duration;
  const Solution centered =
      tube.magnetic ? SimulateRiemann(left, right, gamma, 4096) : ExactRiemann(left, right, gamma);
  tube.solution = [=](double t, double x) { return centered(t, x - diaphragm); };
  tube.tracks = ParallelTracks(4, 0.4);
  return tube;
}

// The experiments of Bard and Dorelli (2021), with their tracks.
std::optional<GeneratedCase> PublishedCase(std::string_view name) {
  GeneratedCase tube;
  std::vector<Track> tracks = {{0.175, 0.002, 0.248, 0.478},
                               {0.045, 0.002, 0.2, 0.998},
                               {0.11, 0.002, 0.248, 0.902},
                               {0.002, 0.1306, 0.135, 0.998}};
  double duration = 0.248;
  if (name == "sod" || name == "sod-single") {
    tube = ShockTube({1, 0, 0, 0, 1}, {0.125, 0, 0, 0, 0.1}, 5.0 / 3, 0.5, 1);
    if (name == "sod-single") tracks = {{0.02, 0.002, 0.248, 0.998}};
  } else if (name == "brio-wu" || name == "brio-wu-noisy") {
    tube = ShockTube({1, 0, 0, 0, 1, 0.75, 1}, {0.125, 0, 0, 0, 0.1, 0.75, -1}, 2, 0.5, 1);
    if (name == "brio-wu-noisy") tube.noise = 0.1;
  } else if (name == "ryu-jones-4a") {
    tube = ShockTube({1, 0, 0, 0, 1, 1, 1}, {0.2, 0, 0, 0, 0.1, 1, 0}, 5.0 / 3, 0.5, 1);
    tracks = {{0.05, 0.002, 0.12, 0.998},
              {0.002, 0.002, 0.178, 0.75},
              {0.002, 0.65, 0.178, 0.35},
              {0.12, 0.998, 0.178, 0.002}};
    duration = 0.18;
  } else {
    return std::nullopt;
  }
  tube.start = 0.02;
  tube.duration = duration;
  tube.tracks = tracks;
  for (Track& track : tube.tracks) {
    track.first_t /= duration;
    track.last_t /= duration;
  }
  return tube;
}

GeneratedCase RandomShockTube(Random random, bool magnetic) {
  const double normal_field = magnetic ? random.Uniform(0.5, 1.2) : 0;
  const auto side = [&](double low, double high) {
    State state = {};
    state[kRho] = low * std::pow(high / low, random.Uniform());
    state[kP] = low * std::pow(high / low, random.Uniform());
    for (int i = 0; i < (magnetic ? 3 : 1); ++i) state[kVx + i] = random.Uniform(-0.4, 0.4);
    const double tangential_field = magnetic ? random.Uniform(0.3, 1.1) : 0;
    const double angle = random.Uniform(0, kTurn);
    state[kBx] = normal_field;
    state[kBy] = tangential_field * std::cos(angle);
    state[kBz] = tangential_field * std::sin(angle);
    return state;
  };
  State left = side(0.8, 1.3);
  State right = side(0.1, 0.5);
  if (random.Uniform() < 0.5) std::swap(left, right);
  const double gamma = random.Uniform(1.4, 2);
  const double diaphragm = random.Uniform(0.4, 0.6);
  GeneratedCase tube =
      ShockTube(left, right, gamma, diaphragm, random.Uniform(0.35, magnetic ? 0.7 : 0.45));
  tube.tracks = RandomTracks(random, false);
  return tube;
}

GeneratedCase RandomWaves(Random random) {
  const State mean = {
      1, 0, 0, 0, random.Uniform(0.4, 1), random.Uniform(0.6, 1), random.Uniform(0.3, 0.7), 0};
  constexpr int kModes = 2;
  std::array<State, kModes> amplitudes, phases;
  for (int mode = 0; mode < kModes; ++mode) {
    for (double& amplitude : amplitudes[mode]) amplitude = random.Uniform(0.05, 0.25) / (mode + 1);
    for (double& phase : phases[mode]) phase = random.Uniform(0, kTurn);
  }
  const auto initial = [&](double x) {
    State state = mean;
    for (int mode = 0; mode < kModes; ++mode) {
      for (int i : {kRho, kVx, kVy, kVz, kBy, kBz}) {
        state[i] += amplitudes[mode][i] * std::sin(kTurn * (mode + 1) * x + phases[mode][i]);
      }
    }
    state[kP] *= std::pow(state[kRho], 5.0 / 3);
    return state;
  };
  GeneratedCase waves = {.magnetic = true, .duration = random.Uniform(0.3, 0.5)};
  waves.solution = SimulatePeriodic(initial, waves.gamma, waves.duration, 1024);
  waves.tracks = RandomTracks(random, true);
  return waves;
}

absl::Status WriteFile(const std::filesystem::path& path, const std::string& text) {
  std::ofstream file(path);
  file << text << std::flush;
  return file ? absl::OkStatus() : absl::UnavailableError("cannot write " + path.string());
}

}  // namespace

absl::StatusOr<GeneratedCase> GenerateCase(std::string_view name) {
  const auto [family, number] =
      std::pair<std::string_view, std::string_view>(absl::StrSplit(name, '-'));
  int seed = 0;
  const bool seeded = absl::SimpleAtoi(number, &seed);
  Random random = Random(seed).Branch(family.empty() ? 0 : family[0]);
  GeneratedCase generated;
  if (const std::optional<GeneratedCase> published = PublishedCase(name)) {
    generated = *published;
  } else if (name == "shock-tube") {
    generated = ShockTube({1, 0, 0, 0, 1}, {0.125, 0, 0, 0, 0.1}, 1.4, 0.5, 0.3);
  } else if (name == "contrast") {
    generated = ShockTube({1, 0, 0, 0, 1}, {0.01, 0, 0, 0, 0.01}, 5.0 / 3, 0.35, 0.28);
  } else if (seeded && (family == "gas" || family == "mhd")) {
    generated = RandomShockTube(random, family == "mhd");
  } else if (seeded && family == "waves") {
    generated = RandomWaves(random);
  } else if (seeded && family == "noisy") {
    generated = RandomShockTube(random.Branch(0), seed % 2 == 1);
    generated.noise = random.Uniform(0.02, 0.1);
  } else {
    return absl::NotFoundError(
        absl::StrFormat("no case \"%s\": bench/cases/generated_case.h lists them", name));
  }
  generated.name = name;
  return generated;
}

absl::Status WriteCase(const GeneratedCase& generated, const std::filesystem::path& folder) {
  constexpr int kSamplesPerTrack = 75;
  constexpr int kTruthTimes = 48;
  constexpr int kTruthPlaces = 256;
  Random random(0);
  const auto row = [&](double t, double x, double noise) {
    const State state = generated.solution(t, x);
    std::string text = absl::StrFormat("%.7g,%.7g", t, x);
    for (int i = 0; i < kVariables; ++i) {
      if (generated.magnetic || i == kRho || i == kVx || i == kP) {
        absl::StrAppendFormat(&text, ",%.7g", state[i] + noise * random.Normal());
      }
    }
    return text + "\n";
  };
  const std::string header =
      generated.magnetic ? "t,x,rho,vx,vy,vz,p,bx,by,bz\n" : "t,x,rho,vx,p\n";

  std::string passes = "spacecraft," + header;
  int spacecraft = 0;
  for (const Track& track : generated.tracks) {
    ++spacecraft;
    for (int i = 0; i < kSamplesPerTrack; ++i) {
      const auto [t, x] = generated.Along(track, i / (kSamplesPerTrack - 1.0));
      absl::StrAppendFormat(&passes, "sc%d,%s", spacecraft, row(t, x, generated.noise));
    }
  }
  std::string truth = header;
  for (int i = 0; i < kTruthTimes; ++i) {
    const double t = std::lerp(generated.start, generated.duration, (i + 0.5) / kTruthTimes);
    for (int j = 0; j < kTruthPlaces; ++j) truth += row(t, (j + 0.5) / kTruthPlaces, 0);
  }

  std::error_code ignored;  // Writing says whether the folder is there.
  std::filesystem::create_directories(folder, ignored);
  RETURN_IF_ERROR(WriteFile(folder / "passes.csv", passes));
  RETURN_IF_ERROR(WriteFile(folder / "truth.csv", truth));
  return WriteFile(
      folder / "job.toml",
      absl::StrFormat("name = \"%s\"\ndata = [\"passes.csv\"]\nunits = \"code\"\ngamma = "
                      "%.9g\n\n[domain]\nt = [%.7g, %.7g]\nx = [0, 1]\n",
                      generated.name, generated.gamma, generated.start, generated.duration));
}

}  // namespace transect::bench
