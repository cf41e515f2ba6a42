#include "server/worker/progress_relay.h"

#include <gtest/gtest.h>

#include <latch>
#include <vector>

#include "tests/support/process.h"

namespace transect {
namespace {

TEST(ProgressRelayTest, AStalledServerNeitherStallsTrainingNorLosesAReport) {
  std::latch server_resumes(1);
  std::vector<int> received;
  {
    ProgressRelay relay([&](const std::vector<TrainProgress>& batch) {
      server_resumes.wait();
      for (const TrainProgress& progress : batch) received.push_back(progress.step);
      return true;
    });
    for (const int step : {1, 2, 3}) EXPECT_TRUE(relay.Post({.step = step}));
    server_resumes.count_down();
  }
  EXPECT_EQ(received, (std::vector{1, 2, 3}));
}

TEST(ProgressRelayTest, TrainingLearnsThatTheServerNoLongerWantsTheJob) {
  ProgressRelay relay([](const std::vector<TrainProgress>&) { return false; });
  EXPECT_TRUE(Eventually([&] { return !relay.Post({}); }));
}

}  // namespace
}  // namespace transect
