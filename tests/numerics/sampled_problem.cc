#include "tests/numerics/sampled_problem.h"

#include <cmath>

#include "core/engine/predictor.h"
#include "core/train/random.h"

namespace transect {
namespace {

constexpr int kMeasured[] = {bench::kRho, bench::kVx, bench::kP};

}  // namespace

Problem SampledProblem(const bench::GeneratedCase& flow, int samples_per_track) {
  Problem problem = {.physics = "euler",
                     .gamma = flow.gamma,
                     .region = {{flow.start, flow.duration}, {0, 1}},
                     .drift = {0, 0},
                     .solved = {true, true, false, false, true},
                     .coordinates = {{}, {}},
                     .measurements = {{}, {}, {}, {}, {}}};
  Random random(0);
  for (int spacecraft = 0; spacecraft < std::ssize(flow.tracks); ++spacecraft) {
    for (int i = 0; i < samples_per_track; ++i) {
      const auto [t, x] = flow.Along(flow.tracks[spacecraft], i / (samples_per_track - 1.0));
      problem.spacecraft.push_back(spacecraft);
      problem.coordinates[0].push_back(t);
      problem.coordinates[1].push_back(x);
      const bench::State state = flow.solution(t, x);
      for (int field : kMeasured) {
        problem.measurements[field].push_back(state[field] + flow.noise * random.Normal());
      }
    }
  }
  return problem;
}

double MeanError(const bench::GeneratedCase& flow, const Ensemble& ensemble) {
  constexpr int kPoints = 5000;
  Random random(1);
  std::vector<std::vector<float>> points(2);
  for (int i = 0; i < kPoints; ++i) {
    points[0].push_back(random.Uniform(flow.start, flow.duration));
    points[1].push_back(random.Uniform());
  }
  const std::vector<std::vector<float>> fields = Predictor(ensemble).Predict(points);
  double error = 0;
  for (int i = 0; i < kPoints; ++i) {
    const bench::State truth = flow.solution(points[0][i], points[1][i]);
    for (int field : kMeasured) error += std::abs(fields[field][i] - truth[field]);
  }
  return error / kPoints / std::size(kMeasured);
}

}  // namespace transect
