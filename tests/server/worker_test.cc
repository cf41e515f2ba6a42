// Workers, their pool, and the server's side of their protocol.

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/version.h"
#include "tests/server/status_matchers.h"
#include "tests/server/test_server.h"

namespace transect {
namespace {

namespace fs = std::filesystem;
using absl::StatusCode;
using testing::HasSubstr;

// Empty once the process has ended, whether or not anyone has reaped it.
std::string MemoryMap(pid_t pid) {
  std::ostringstream map;
  map << std::ifstream(absl::StrCat("/proc/", pid, "/maps")).rdbuf();
  return map.str();
}

class WorkerTest : public testing::Test {
 protected:
  static void AwaitTraining(const TestServer& server, const std::string& id, int attempt) {
    const auto training = [&](const v1::Job& job) {
      return job.attempts() == attempt && job.state() == v1::Job::STATE_RUNNING;
    };
    ASSERT_TRUE(training(server.client().Watch(id, training).value()));
    server.AwaitLog(absl::StrCat("leased to worker \"local-", attempt));
  }

  // Copies programs to a folder where the rest of the installation is missing.
  std::string InstallOnly(std::initializer_list<const char*> programs) {
    const fs::path bin = folder_.path() / "bin";
    fs::create_directory(bin);
    for (const char* name : programs) fs::copy_file(fs::path(TRANSECT_BIN_DIR) / name, bin / name);
    return bin / "transectd";
  }

  TemporaryFolder folder_;
};

TEST_F(WorkerTest, AKilledWorkerCostsOneAttemptAndTheModelIsTheSame) {
  constexpr int kSteps = 10'000;  // Far longer than it takes to see the job running.
  const TestServer server(folder_.path(), {"--threads", "1"});
  const TestClient& client = server.client();
  const std::string id = client.Submit({WaveJob(kSteps)}).value().id();
  AwaitTraining(server, id, 1);
  kill(server.AwaitWorker(1), SIGKILL);
  const v1::Job retried = client.Watch(id).value();
  ASSERT_EQ(retried.state(), v1::Job::STATE_SUCCEEDED) << retried.error();
  EXPECT_EQ(retried.attempts(), 2);

  const auto answer = [&](const std::string& job) {
    return client.Query({PointsAt(job, 0.3, {0.1, 0.7})}).value().at(0).SerializeAsString();
  };
  EXPECT_EQ(answer(id), answer(client.Train(WaveJob(kSteps)).id()));
}

TEST_F(WorkerTest, AJobThatKeepsLosingWorkersFailsWithTheReasonAndTheNextOneRuns) {
  const TestServer server(folder_.path());
  const std::string id = server.client().Submit({WaveJob(kEndlessSteps)}).value().id();
  for (int attempt = 1; attempt <= 3; ++attempt) {
    AwaitTraining(server, id, attempt);
    kill(server.AwaitWorker(attempt), SIGKILL);
  }
  const v1::Job job = server.client().Watch(id).value();
  EXPECT_EQ(job.state(), v1::Job::STATE_FAILED);
  EXPECT_THAT(job.error(), HasSubstr("after 3 attempts: the worker died of signal 9"));
  EXPECT_THAT(server.client().Query({PointsAt(id, 0, {0})}).status(),
              FailsWith(StatusCode::kFailedPrecondition, "signal 9"));
  EXPECT_EQ(server.client().Train(WaveJob()).state(), v1::Job::STATE_SUCCEEDED);
}

TEST_F(WorkerTest, WorkersStartOnlyAsJobsNeedThem) {
  TestServer server(folder_.path(), {"--workers", "3", "--threads", "1"});
  const std::string slow = server.client().Submit({WaveJob(kEndlessSteps)}).value().id();
  AwaitTraining(server, slow, 1);
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(server.client().Train(WaveJob()).state(), v1::Job::STATE_SUCCEEDED);
  }
  EXPECT_THAT(server.process().err(), testing::Not(HasSubstr("local-3")));
}

TEST_F(WorkerTest, AWorkerDiesWithItsServer) {
  TestServer server(folder_.path());
  AwaitTraining(server, server.client().Submit({WaveJob(kEndlessSteps)}).value().id(), 1);
  const pid_t worker = server.AwaitWorker(1);
  ASSERT_NE(MemoryMap(worker), "");
  server.process().Signal(SIGKILL);
  EXPECT_TRUE(Eventually([&] { return MemoryMap(worker).empty(); }));
}

TEST_F(WorkerTest, LibTorchAndBlasAreLoadedOnlyForAJobThatAsksForTheTorchEngine) {
  const TestServer server(folder_.path());
  v1::SubmitJobRequest request = WaveJob(5);
  // SOAP's first eigenvectors would magnify the engines' differences in rounding.
  request.mutable_settings()->mutable_training()->set_optimizer("adam");
  const v1::Job cpu = server.client().Train(request);
  const pid_t worker = server.AwaitWorker(1);
  EXPECT_THAT(MemoryMap(worker), testing::Not(testing::ContainsRegex("libtorch|blas|libg?omp")));

  request.mutable_settings()->mutable_training()->set_engine("torch");
  const v1::Job torch = server.client().Train(request);
  ASSERT_EQ(torch.state(), v1::Job::STATE_SUCCEEDED) << torch.error();
  EXPECT_THAT(MemoryMap(worker), HasSubstr("libtorch"));
  const double first_loss = server.client().Losses(cpu.id()).value().entries(0).data_loss();
  EXPECT_NEAR(server.client().Losses(torch.id()).value().entries(0).data_loss(), first_loss,
              1e-3 * first_loss);
}

TEST_F(WorkerTest, AnErrorInTheWorkerFailsTheJobAtOnceWithItsReason) {
  const TestServer server(folder_.path(), {}, InstallOnly({"transectd", "transect-worker"}));
  v1::SubmitJobRequest request = WaveJob();
  request.mutable_settings()->mutable_training()->set_engine("torch");
  const v1::Job job = server.client().Train(request);
  EXPECT_EQ(job.state(), v1::Job::STATE_FAILED);
  EXPECT_EQ(job.attempts(), 1);
  EXPECT_THAT(job.error(), HasSubstr("cannot load the torch engine"));
}

TEST_F(WorkerTest, AWorkerProgramThatIsMissingOrBrokenFailsTheJobWithTheReason) {
  const TestServer server(folder_.path(), {}, InstallOnly({"transectd"}));
  EXPECT_THAT(server.client().Train(WaveJob()).error(),
              HasSubstr("bin/transect-worker: No such file or directory"));

  fs::permissions(folder_.Write("bin/transect-worker", "#!/bin/sh\nexit 7\n"),
                  fs::perms::owner_all);
  EXPECT_THAT(server.client().Train(WaveJob()).error(),
              HasSubstr("did not start: the worker exited with code 7"));
}

TEST_F(WorkerTest, AWorkerOfAnotherVersionIsTurnedAwayAndGetsNoJob) {
  const TestServer server(folder_.path(), {"--workers", "0"});
  const std::string id = server.client().Submit({WaveJob()}).value().id();
  EXPECT_THAT(server.client().Work("0.0.0", {}),
              FailsWith(StatusCode::kFailedPrecondition, "is version \"0.0.0\""));
  EXPECT_EQ(server.client().Get(id).value().attempts(), 0);
}

TEST_F(WorkerTest, AModelThatDoesNotLoadIsNoSuccessAndAWorkerStartedByHandCanTakeOver) {
  const TestServer server(folder_.path(), {"--workers", "0"});
  const std::string id = server.client().Submit({WaveJob()}).value().id();
  std::vector<v1::RunJobRequest> messages(2);
  messages[0].set_model_chunk("not a model");
  messages[1].mutable_done();
  EXPECT_THAT(server.client().Work(Version(), messages),
              FailsWith(StatusCode::kAborted, "does not load"));
  EXPECT_EQ(server.client().Get(id).value().state(), v1::Job::STATE_QUEUED);

  const Process worker({TRANSECT_BIN_DIR "/transect-worker", "--server", server.address()});
  const v1::Job job = server.client().Watch(id).value();
  EXPECT_EQ(job.state(), v1::Job::STATE_SUCCEEDED);
  EXPECT_EQ(job.attempts(), 2);
}

}  // namespace
}  // namespace transect
