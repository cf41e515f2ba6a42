#include "server/queue/job_queue.h"

#include <atomic>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include "tests/server/status_matchers.h"
#include "tests/support/temporary_folder.h"

namespace transect {
namespace {

using absl::StatusCode;

// Longer than the test may run, so that only a wake-up ends the wait.
constexpr std::chrono::hours kForEver(1);

bool NeverGone() { return false; }

class JobQueueTest : public testing::Test {
 protected:
  void SetUp() override { Restart(); }

  void Restart() {
    queue_.reset();
    store_.reset();
    store_ = Store::Open(folder_.path(), Journal::kWriteAhead).value();
    queue_ = JobQueue::Open(*store_, [this](const JobRecord& job) {
               observed_.push_back(job.state);
             }).value();
  }

  JobRecord Submit(const std::string& request_id = "") {
    Upload upload = store_->BeginUpload();
    return queue_->Submit({.request_id = request_id}, upload).value();
  }

  JobRecord Now(const JobRecord& job) { return queue_->Refresh(store_->FindJob(job.id).value()); }

  Lease Take() { return queue_->TryLease().value(); }

  TemporaryFolder folder_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<JobQueue> queue_;
  std::vector<JobState> observed_;
};

TEST_F(JobQueueTest, ProgressShowsAtOnceAndIsStoredOnlyWithTheModel) {
  const JobRecord job = Submit();
  const Lease lease = Take();
  const std::vector<LossReport> losses = {{5, 10, 0.5, 0.25}};
  ASSERT_OK(queue_->Report(lease, losses[0]));
  EXPECT_EQ(Now(job).progress, losses[0]);
  EXPECT_EQ(queue_->Losses(job).value(), losses);
  EXPECT_TRUE(store_->ReadLosses(job).value().empty());

  ASSERT_OK(queue_->Succeed(lease, "model", "info"));
  Restart();
  EXPECT_EQ(Now(job).progress, losses[0]);
  EXPECT_EQ(queue_->Losses(job).value(), losses);
  EXPECT_EQ(store_->ReadModel(job).value(), "model");
  EXPECT_EQ(observed_, (std::vector{JobState::kQueued, JobState::kRunning, JobState::kSucceeded}));
}

TEST_F(JobQueueTest, ARepeatedRequestIdGivesTheFirstJobButNoIdGivesANewOne) {
  EXPECT_EQ(Submit("a").id, Submit("a").id);
  EXPECT_NE(Submit().id, Submit().id);
  EXPECT_EQ(queue_->counts().queued, 3);
}

TEST_F(JobQueueTest, AJobKeepsItsPlaceUntilItsThirdLostWorkerFailsIt) {
  const JobRecord first = Submit();
  const JobRecord second = Submit();
  for (int attempt = 1; attempt <= 3; ++attempt) {
    const Lease lease = Take();
    EXPECT_EQ(lease.job.id, first.id);
    ASSERT_OK(queue_->Abandon(lease, "out of memory"));
  }
  EXPECT_EQ(Now(first).state, JobState::kFailed);
  EXPECT_EQ(Now(first).error, "gave up after 3 attempts: out of memory");
  EXPECT_EQ(Take().job.id, second.id);
  EXPECT_FALSE(queue_->TryLease());
}

TEST_F(JobQueueTest, AStaleLeaseChangesNothing) {
  const JobRecord job = Submit();
  const Lease stale = Take();
  ASSERT_OK(queue_->Report(stale, {1, 2}));
  ASSERT_OK(queue_->Abandon(stale, "lost"));
  const Lease current = Take();

  const auto ended = FailsWith(StatusCode::kAborted, "has ended");
  EXPECT_THAT(queue_->Report(stale, {2, 2}), ended);
  EXPECT_THAT(queue_->Succeed(stale, "stale", ""), ended);
  EXPECT_THAT(queue_->Fail(stale, "stale"), ended);
  EXPECT_THAT(queue_->Abandon(stale, "stale"), ended);
  EXPECT_EQ(Now(job), current.job);
  EXPECT_TRUE(queue_->Losses(job).value().empty());

  ASSERT_OK(queue_->Succeed(current, "current", ""));
  EXPECT_THAT(queue_->Fail(current, "twice"), ended);
  EXPECT_EQ(store_->ReadModel(job).value(), "current");
}

TEST_F(JobQueueTest, RestartsQueueARunningJobAgainAndNeverFailIt) {
  const JobRecord job = Submit();
  for (int restart = 0; restart < 4; ++restart) {
    const Lease lease = Take();
    queue_->Close();
    EXPECT_EQ(queue_->Abandon(lease, "stopped with the server"), ServerStoppingError());
    Restart();
    EXPECT_EQ(Now(job).state, JobState::kQueued);
    EXPECT_EQ(Now(job).lost_attempts, 0);
  }
}

TEST_F(JobQueueTest, AResultThatCannotBeStoredShowsAsAFailureAndRunsAgainAfterARestart) {
  const JobRecord job = Submit();
  const Lease lease = Take();
  ASSERT_OK(Database::Open(folder_.path() / "transect.db", Database::Access::kWrite)
                .value()
                ->RunScript("CREATE TRIGGER no_room BEFORE INSERT ON models "
                            "BEGIN SELECT RAISE(ABORT, 'no room'); END"));
  EXPECT_FALSE(queue_->Succeed(lease, "model", "").ok());
  EXPECT_EQ(Now(job).state, JobState::kFailed);
  EXPECT_THAT(Now(job).error, testing::HasSubstr("no room"));
  EXPECT_EQ(queue_->counts().running, 0);
  Restart();
  EXPECT_EQ(Now(job).state, JobState::kQueued);
}

TEST_F(JobQueueTest, AWorkerThatHasGoneIsGivenNoJob) {
  const JobRecord job = Submit();
  EXPECT_TRUE(absl::IsCancelled(queue_->AwaitLease([] { return true; }).status()));
  EXPECT_EQ(Now(job).attempts, 0);
}

TEST_F(JobQueueTest, ClosingEndsEveryWait) {
  Submit();
  const Lease lease = Take();
  auto watch = std::async([&] { return queue_->AwaitChange(lease.job, kForEver).status(); });
  auto worker = std::async([&] { return queue_->AwaitLease(NeverGone).status(); });
  auto pool = std::async([&] { return queue_->AwaitBacklog(0); });
  queue_->Close();
  EXPECT_EQ(watch.get(), ServerStoppingError());
  EXPECT_EQ(worker.get(), ServerStoppingError());
  EXPECT_FALSE(pool.get());
}

TEST_F(JobQueueTest, ConcurrentWorkersFinishEachJobOnceAndItsWatcherSeesThat) {
  constexpr int kThreads = 4;
  constexpr int kJobsEach = 10;
  std::atomic<int> finished = 0;
  const auto work = [&] {
    for (absl::StatusOr<Lease> lease; (lease = queue_->AwaitLease(NeverGone)).ok();) {
      ASSERT_OK(queue_->Report(*lease, {1, 1}));
      if (lease->job.attempts == 1) {
        ASSERT_OK(queue_->Abandon(*lease, "lost"));
      } else {
        ASSERT_OK(queue_->Succeed(*lease, lease->job.id, ""));
        ++finished;
      }
    }
  };
  const auto submit_and_watch = [&] {
    for (int i = 0; i < kJobsEach; ++i) {
      JobRecord job = Submit();
      while (!job.ended()) job = queue_->AwaitChange(job, kForEver).value();
      EXPECT_EQ(job.attempts, 2);
      EXPECT_EQ(store_->ReadModel(job).value(), job.id);
    }
  };
  std::vector<std::jthread> workers;
  std::vector<std::jthread> clients;
  for (int i = 0; i < kThreads; ++i) {
    workers.emplace_back(work);
    clients.emplace_back(submit_and_watch);
  }
  clients.clear();
  queue_->Close();
  workers.clear();
  EXPECT_EQ(finished, kThreads * kJobsEach);
}

}  // namespace
}  // namespace transect
