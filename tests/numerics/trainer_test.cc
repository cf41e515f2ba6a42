#include "core/train/trainer.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "core/engine/engine.h"
#include "core/engine/thread_pool.h"
#include "core/train/lbfgs.h"
#include "core/train/paper_method.h"
#include "tests/numerics/sampled_problem.h"

namespace transect {
namespace {

class TrainerTest : public testing::Test {
 protected:
  double Error(const TrainOptions& with, const TrainContext& context = {}) const {
    return MeanError(tube, Train(problem, with, context).value());
  }

  const bench::GeneratedCase tube = ShockTube();
  const Problem problem = SampledProblem(tube);
  TrainOptions options = {.steps = 600, .points = 128, .architecture = {.width = 16}};
};

// Gives a NaN gradient on `count` calls, starting with number `first`.
EngineFactory FaultyEngines(int first, int count) {
  struct Faulty : Engine {
    void Evaluate(std::span<const float> parameters, std::span<const float> controls,
                  std::span<const Batch> batches, LossAndGradient& result) override {
      real->Evaluate(parameters, controls, batches, result);
      if (--until_first < 0 && left-- > 0) result.gradient[5] = NAN;
    }
    std::unique_ptr<Engine> real;
    int until_first, left;
  };
  return [=](const Objective& objective, int threads) {
    auto engine = std::make_unique<Faulty>();
    engine->real = CpuEngineFactory()(objective, threads);
    engine->until_first = first;
    engine->left = count;
    return engine;
  };
}

TEST_F(TrainerTest, ThePhysicsAtLeastHalvesThePlainNetworksError) {
  const double with_physics = Error(options);
  EXPECT_LT(with_physics, 0.005);
  options.physics_weight = 0;
  EXPECT_LT(with_physics, Error(options) / 2);
}

TEST_F(TrainerTest, AdamAndThePrimitiveFormTrainToo) {
  options.steps = 1500;
  options.optimizer = TrainOptions::Optimizer::kAdam;
  options.equation_form = EquationForm::kPrimitive;
  EXPECT_LT(Error(options), 0.015);
}

TEST_F(TrainerTest, TheResultDependsOnTheSeedAndNotOnTheThreads) {
  options = {
      .members = 2, .steps = 120, .points = 200, .polish_steps = 3, .architecture = {.width = 16}};
  const Ensemble first = Train(problem, options, {.threads = 1}).value();
  EXPECT_NE(first.members[0], first.members[1]);
  for (int threads : {2, 5}) {
    EXPECT_EQ(Train(problem, options, {.threads = threads})->members, first.members);
  }
  options.seed = 1;
  EXPECT_NE(Train(problem, options, {})->members, first.members);
}

TEST_F(TrainerTest, RecoversFromANonFiniteStep) {
  EXPECT_LT(Error(options, {.engine = FaultyEngines(320, 1)}), 0.008);
}

TEST_F(TrainerTest, FailsWithTheReasonWhenItKeepsDiverging) {
  const absl::Status status =
      Train(problem, options, {.engine = FaultyEngines(120, 1000)}).status();
  EXPECT_TRUE(absl::IsAborted(status));
  EXPECT_THAT(status.message(), testing::HasSubstr("diverged before step 150"));
}

TEST_F(TrainerTest, RecoversFromARateThatIsFarTooHigh) {
  options.learning_rate = 3;
  EXPECT_LT(Error(options), 0.1);
}

TEST_F(TrainerTest, AHugeSpikeNeitherSpoilsTheFitNorLooksLikeDivergence) {
  Problem spiked = SampledProblem(tube, 200);
  spiked.measurements[bench::kP][333] = 1e8;
  EXPECT_LT(MeanError(tube, Train(spiked, options, {}).value()), 0.005);
}

TEST_F(TrainerTest, ReportsProgressAndStopsWhenTold) {
  std::vector<TrainProgress> reports;
  const auto stop_at_300 = [&](const TrainProgress& progress) {
    reports.push_back(progress);
    return progress.step < 300 ? absl::OkStatus() : absl::CancelledError("enough");
  };
  EXPECT_TRUE(absl::IsCancelled(Train(problem, options, {.on_progress = stop_at_300}).status()));
  EXPECT_EQ(reports.back().step, 300);
  EXPECT_EQ(reports.back().total_steps, options.steps);
  EXPECT_LT(reports.back().data_loss, reports.front().data_loss / 2);
}

TEST_F(TrainerTest, ThePolishImprovesThePapersMethod) {
  options = *Preset("paper", "euler");
  options.steps = 1000;
  options.points = 1024;
  const double unpolished = Error(options);
  options.polish_steps = 300;
  EXPECT_LT(Error(options), 0.7 * unpolished);
}

TEST_F(TrainerTest, ThePapersNetworksAndSchedulesHaveThePublishedSizes) {
  EXPECT_EQ(PaperMethod(problem, *Preset("paper", "euler"))->InitialParameters(Random(0)).size(),
            1107);
  const Problem ryu_jones = {.physics = "mhd",
                             .region = {{0.002, 0.18}, {0.002, 0.998}},
                             .drift = {0, 0},
                             .solved = std::vector(8, true),
                             .coordinates = {{}, {}},
                             .measurements = std::vector<std::vector<float>>(8)};
  const std::unique_ptr<Method> method = PaperMethod(ryu_jones, *Preset("paper", "mhd"));
  EXPECT_EQ(method->InitialParameters(Random(0)).size(), 8168);
  StepInput input = {.batches = std::vector<Batch>(2)};
  for (auto [step, side, rate] : {std::tuple(14999, 20, 1e-3),
                                  {15000, 30, 1e-3},
                                  {39000, 37, 1e-3},
                                  {182999, 72, 1e-3},
                                  {183000, 72, 7.5e-4}}) {
    method->Plan({})(step, Random(0), input);
    EXPECT_EQ(input.batches[kPhysicsTerm].size(), side * side);
    EXPECT_DOUBLE_EQ(input.learning_rate, rate);
  }
}

TEST(ThreadPoolTest, FinishesEveryTaskAndThenPassesOnAnException) {
  ThreadPool pool(3);
  std::atomic<int> calls = 0;
  EXPECT_THROW(pool.ForEach(50,
                            [&](int index, int) {
                              ++calls;
                              if (index % 7 == 0) throw std::bad_alloc();
                            }),
               std::bad_alloc);
  pool.ForEach(50, [&](int, int) { ++calls; });
  EXPECT_EQ(calls, 100);
}

TEST(LbfgsTest, FindsTheBottomOfRosenbrocksValley) {
  Lbfgs search(
      [](std::span<const float> p, std::vector<float>& gradient) {
        const float wall = p[1] - p[0] * p[0];
        gradient = {2 * (p[0] - 1) - 400 * p[0] * wall, 200 * wall};
        return std::pow(1 - p[0], 2) + 100.0 * wall * wall;
      },
      {-1.2, 1});
  for (int step = 0; step < 80; ++step) search.Step();
  EXPECT_THAT(search.parameters(), testing::Each(testing::FloatNear(1, 1e-3)));
}

}  // namespace
}  // namespace transect
