// transectd as an operator sees it: starting, stopping, listening and metrics.

#include <csignal>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/version.h"
#include "server/paths.h"
#include "server/store/database.h"
#include "tests/server/status_matchers.h"
#include "tests/server/test_server.h"

namespace transect {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string Answer(const TestServer& server, const std::string& job) {
  return server.client().Query({PointsAt(job, 0.3, {0.1, 0.7})}).value().at(0).SerializeAsString();
}

std::string Scrape(const TestServer& server) {
  constexpr const char* kFetch =
      "import sys, urllib.request as r; "
      "print(r.build_opener(r.ProxyHandler({})).open(sys.argv[1]).read().decode())";
  return RunProgram({"python3", "-c", kFetch, server.AwaitLog("metrics at ")}).out;
}

class DaemonTest : public testing::Test {
 protected:
  ProcessResult RunToEnd(const fs::path& data_dir, const std::string& flag) const {
    return RunProgram({kTransectd, "--data-dir", data_dir, "--metrics-listen=off", flag});
  }

  TemporaryFolder root_;
  const fs::path data_ = root_.path() / "data";
};

TEST_F(DaemonTest, AfterAnyKindOfStopModelsAnswerTheSameAndARunningJobRunsAgain) {
  std::optional<TestServer> server(std::in_place, data_);
  const std::string trained = server->client().Train(WaveJob()).id();
  const std::string answer = Answer(*server, trained);
  const std::string endless = server->client().Submit({WaveJob(kEndlessSteps)}).value().id();

  int attempt = 1;
  for (const int signal : {SIGKILL, SIGTERM, SIGINT}) {
    const auto stop_server = [&](const v1::Job& job) {
      if (job.attempts() == attempt) server->process().Signal(signal);
      return false;
    };
    EXPECT_TRUE(absl::IsUnavailable(server->client().Watch(endless, stop_server).status()));
    EXPECT_EQ(server->process().Wait().exit_code, signal == SIGKILL ? 128 + SIGKILL : 0);
    server.emplace(data_);
    EXPECT_EQ(Answer(*server, trained), answer);
    ++attempt;
  }
  server->AwaitLog(endless + ": running, attempt 4");
}

TEST_F(DaemonTest, ADamagedModelGivesAClearErrorAndOthersStillAnswer) {
  std::optional<TestServer> server(std::in_place, data_);
  const std::string damaged = server->client().Train(WaveJob()).id();
  const std::string sound = server->client().Train(WaveJob()).id();
  const std::string answer = Answer(*server, sound);
  server.reset();
  ASSERT_OK(Database::Open(data_ / "transect.db", Database::Access::kWrite)
                .value()
                ->Run("UPDATE models SET file = substr(file, 1, 100) WHERE job = 1"));
  server.emplace(data_);
  EXPECT_THAT(server->client().Query({PointsAt(damaged, 0, {0})}).status(),
              FailsWith(absl::StatusCode::kDataLoss, damaged));
  EXPECT_EQ(Answer(*server, sound), answer);
}

TEST_F(DaemonTest, ASecondServerOnTheFolderIsRefusedAndTheFirstCarriesOn) {
  const TestServer server(data_);
  const ProcessResult second = RunToEnd(data_, "--workers=1");
  EXPECT_EQ(second.exit_code, kExitFolderLocked);
  EXPECT_THAT(second.err, HasSubstr("another transectd is serving"));
  ASSERT_OK(server.client().List().status());
}

TEST_F(DaemonTest, NothingThatItCreatesIsOpenToOtherUsers) {
  const TestServer server(data_, {"--listen", "unix:" + (root_.path() / "extra.sock").string()});
  server.client().Train(WaveJob());
  int sockets = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root_.path())) {
    sockets += entry.is_socket() ? 1 : 0;
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
  }
  EXPECT_EQ(sockets, 2);
}

TEST_F(DaemonTest, AFolderWithALongOrOddNameIsServed) {
  for (const std::string& name :
       {std::string(200, 'x'), std::string("50%25, #1?"), std::string("My Données [v2]")}) {
    TestServer server(root_.path() / name);
    EXPECT_EQ(server.client().Train(WaveJob()).state(), v1::Job::STATE_SUCCEEDED);
    server.process().Signal(SIGTERM);
    server.process().Wait();
    EXPECT_FALSE(fs::exists(PrivateSocketPath(root_.path() / name).value()));
  }
}

TEST_F(DaemonTest, ALoopbackPortServesUsersButNotWorkers) {
  const TestServer server(data_, {"--listen", "localhost:0"});
  const TestClient tcp("127.0.0.1:" + server.AwaitLog("listening on 127.0.0.1:"));
  const std::string id = tcp.Train(WaveJob()).id();
  EXPECT_EQ(server.client().Get(id).value().state(), v1::Job::STATE_SUCCEEDED);
  EXPECT_EQ(tcp.Work(Version(), {}).code(), absl::StatusCode::kUnimplemented);
}

TEST_F(DaemonTest, AnAddressBeyondLoopbackIsRefusedBeforeAnythingIsCreated) {
  const ProcessResult result = RunToEnd(data_, "--listen=0.0.0.0:0");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, HasSubstr("no authentication"));
  EXPECT_FALSE(fs::exists(data_));
}

TEST_F(DaemonTest, AnotherServersPortOrSocketIsNotTakenOver) {
  const TestServer server(data_, {"--listen", "127.0.0.1:0"});
  const std::string port = "127.0.0.1:" + server.AwaitLog("listening on 127.0.0.1:");
  EXPECT_THAT(RunToEnd(root_.path() / "other", "--listen=" + port).err, HasSubstr("port in use"));
  EXPECT_THAT(RunToEnd(root_.path() / "other", "--listen=" + server.address()).err,
              HasSubstr("another program is listening"));
  ASSERT_OK(server.client().List().status());
}

TEST_F(DaemonTest, APrivateServerFinishesItsJobsAndThenLeaves) {
  TestServer server(data_, {"--private"});
  const std::string id = server.client().Submit({WaveJob()}).value().id();
  const ProcessResult result = server.process().Wait();
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, HasSubstr(id + ": succeeded"));
  EXPECT_THAT(result.err, testing::Not(HasSubstr("metrics")));
}

TEST_F(DaemonTest, MetricsCountJobsTrainingQueriesAndCalls) {
  const TestServer server(data_, {"--metrics-listen", "127.0.0.1:0", "--threads", "1"});
  Answer(server, server.client().Train(WaveJob(20)).id());
  EXPECT_FALSE(server.client().Get("secret-name").ok());
  const std::string idle = Scrape(server);
  for (const char* line : {R"(transect_jobs_ended_total{outcome="succeeded"} 1)",
                           R"(transect_jobs_ended_total{outcome="failed"} 0)",
                           R"(transect_rpcs_total{code="NOT_FOUND",method="GetJob"} 1)",
                           R"(transect_rpc_seconds_count{method="QueryPoints"} 1)",
                           "transect_job_wait_seconds_count 1", "transect_job_run_seconds_count 1",
                           "transect_training_steps_total 20", "transect_queried_points_total 2",
                           "transect_busy_workers 0", "transect_local_workers 1"}) {
    EXPECT_THAT(idle, HasSubstr(absl::StrCat("\n", line, "\n")));
  }
  EXPECT_THAT(idle, testing::ContainsRegex("\ntransect_model_cache_bytes [1-9]"));
  EXPECT_THAT(idle, testing::ContainsRegex("\ntransect_store_bytes [1-9]"));
  EXPECT_THAT(idle, testing::Not(HasSubstr("secret-name")));

  const std::string running = server.client().Submit({WaveJob(kEndlessSteps)}).value().id();
  for (int i = 0; i < 2; ++i) ASSERT_OK(server.client().Submit({WaveJob()}).status());
  server.AwaitLog(running + ": leased");
  EXPECT_THAT(Scrape(server), testing::AllOf(HasSubstr("\ntransect_queued_jobs 2\n"),
                                             HasSubstr("\ntransect_busy_workers 1\n")));
}

TEST_F(DaemonTest, GrpcurlListsTheServicesChecksHealthAndReadsTheVersion) {
  const TestServer server(data_);
  const auto grpcurl = [&](const char* verb) {
    return RunProgram({"grpcurl", "-plaintext", server.address(), verb}).out;
  };
  EXPECT_THAT(grpcurl("list"), HasSubstr("transect.v1.TransectService"));
  EXPECT_THAT(grpcurl("grpc.health.v1.Health/Check"), HasSubstr("\"SERVING\""));
  EXPECT_THAT(grpcurl("transect.v1.TransectService/GetServerInfo"), HasSubstr(Version()));
  EXPECT_EQ(RunProgram({kTransectd, "--version"}).out, absl::StrCat("transectd ", Version(), "\n"));
}

}  // namespace
}  // namespace transect
