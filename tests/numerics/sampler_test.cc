#include <gtest/gtest.h>

#include <cmath>

#include "core/train/collocation_sampler.h"
#include "core/train/field_statistics.h"
#include "core/train/measurement_sampler.h"
#include "core/train/trainer.h"
#include "tests/numerics/sampled_problem.h"

namespace transect {
namespace {

TEST(CollocationSamplerTest, CrowdsAtAJumpYetIntegratesWithoutBias) {
  // A network of one neuron, whose one field steps at x = 0.25.
  Ensemble step = {.ansatz = {.architecture = {Architecture::Kind::kPlain,
                                               Architecture::Activation::kTanh, 1, 1},
                              .outputs = 1,
                              .graph = Graph()},
                   .members = {{400, -100, 1, 0}}};
  for (int axes = 2; axes <= 4; ++axes) {
    step.ansatz.graph = Graph(axes);
    step.ansatz.features = {step.ansatz.graph.Insert({Op::kCoordinate, 1})};
    step.ansatz.fields = {step.ansatz.graph.Insert({Op::kOutput, 0})};
    Problem problem = {.region = std::vector<Interval>(axes, {0, 1}),
                       .drift = std::vector<double>(axes)};
    problem.drift[1] = 0.1;
    constexpr int kPoints = 20000;
    Batch batch;
    CollocationSampler(problem, Predictor(step)).Draw(kPoints, Random(axes), batch);
    double near_jump = 0, volume = 0, integral = 0;
    for (int i = 0; i < kPoints; ++i) {
      const double weight = batch.inputs[CollocationSampler::kWeightColumn][i] / kPoints;
      near_jump += (std::abs(batch.coordinates[1][i] - 0.25) < 0.15) / double{kPoints};
      volume += weight;
      integral += weight * batch.coordinates[0][i] * batch.coordinates[1][i];
    }
    EXPECT_GT(near_jump, 0.6);
    EXPECT_NEAR(volume, 1, 0.01);
    EXPECT_NEAR(integral, 0.25 + 0.1 / 3, 0.005);
  }
}

TEST(MeasurementSamplerTest, ABatchIsSmallAndWeighsARareFieldLikeACommonOne) {
  Problem problem = SampledProblem(ShockTube(), 5000);
  std::vector<float>& density = problem.measurements[bench::kRho];
  for (size_t i = 0; i < density.size(); ++i) {
    if (i % 100 != 0) density[i] = NAN;
  }
  const std::vector<FieldStatistics> statistics = DescribeSamples(problem).fields;
  Batch batch;
  MeasurementSampler(problem).Draw(Random(0), batch);
  EXPECT_LE(batch.size(), MeasurementSampler::kBatchSize + 1);
  for (int field : {bench::kRho, bench::kVx, bench::kP}) {
    double mean = 0;
    for (int i = 0; i < batch.size(); ++i) {
      mean += batch.inputs[WeightColumn(field)][i] * batch.inputs[MeasurementColumn(field)][i] /
              batch.size();
    }
    EXPECT_NEAR(mean, statistics[field].mean, 0.02) << field;
  }
}

TEST(FieldStatisticsTest, FindsTheNoiseAndDoesNotMistakeShocksForIt) {
  bench::GeneratedCase tube = ShockTube();
  for (double noise : {0.0, 0.01, 0.1}) {
    tube.noise = noise;
    EXPECT_NEAR(DescribeSamples(SampledProblem(tube)).fields[bench::kRho].noise, noise,
                0.25 * noise + 1e-5);
  }
}

TEST(FieldStatisticsTest, ASpikeChangesLittle) {
  Problem problem = SampledProblem(ShockTube());
  const EventStatistics clean = DescribeSamples(problem);
  problem.measurements[bench::kVx][100] = 1e4;
  EXPECT_NEAR(DescribeSamples(problem).amplitude, clean.amplitude, 0.01);
}

TEST(FieldStatisticsTest, TellsWavesFromPlateausAndSparseSamplesFromNoise) {
  bench::GeneratedCase flow = ShockTube();
  EXPECT_EQ(DescribeSamples(SampledProblem(flow)).flatness, 1);
  // Six samples a period.
  flow.solution = [](double, double x) {
    return bench::State{1 + 0.3 * std::sin(75 * x), 0, 0, 0, 1};
  };
  EXPECT_LT(DescribeSamples(SampledProblem(flow)).fields[bench::kRho].noise, 0.015);
  flow.solution = [](double, double x) {
    return bench::State{1 + 0.3 * std::sin(9 * x), 0, 0, 0, 1};
  };
  EXPECT_EQ(DescribeSamples(SampledProblem(flow)).flatness, 0);
}

}  // namespace
}  // namespace transect
