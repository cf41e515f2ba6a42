// How the real program finds, starts and outlasts servers.

#include <csignal>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "tests/client/cli_fixture.h"

namespace transect {
namespace {

using ::testing::HasSubstr;

class NamedServerTest : public CliTest {
 protected:
  std::unique_ptr<Process> StartServer(const std::string& workers) {
    auto server = std::make_unique<Process>(std::vector<std::string>{
        std::string(kTransect) + "d", "--data-dir", folder_.path() / "team", "--listen", address_,
        "--metrics-listen", "off", "--workers", workers});
    EXPECT_TRUE(
        Eventually([&] { return Transect({"list", "--server", address_}).exit_code == 0; }));
    return server;
  }

  // Returns once the job is queued.
  std::unique_ptr<Process> StartSubmit() {
    auto submit = Start({"--server", address_, "submit", "job.toml"});
    EXPECT_TRUE(Eventually([&] { return !submit->out().empty(); }));
    return submit;
  }

  const std::string address_ = "unix:" + (folder_.path() / "team.sock").string();
};

TEST_F(NamedServerTest, IsUsedInsteadOfThePrivateOne) {
  const auto server = StartServer("1");
  environment_["TRANSECT_SERVER"] = address_;
  const std::string id = Submit();
  EXPECT_THAT(Transect({"list"}).out, HasSubstr(id));
  EXPECT_FALSE(std::filesystem::exists(folder_.path() / "home"));
}

TEST_F(NamedServerTest, OneThatIsNotThereIsAClearError) {
  const ProcessResult result = Transect({"list", "--server", address_});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, HasSubstr("no transectd answers at " + address_));
  EXPECT_THAT(Transect({"list", "--server", "nowhere"}).err, HasSubstr("HOST:PORT"));
}

TEST_F(NamedServerTest, CtrlCLeavesTheJobAndSaysHowToFindIt) {
  std::signal(SIGINT, SIG_DFL);  // A shell's background jobs inherit it ignored.
  const auto server = StartServer("0");
  const auto submit = StartSubmit();
  submit->Signal(SIGINT);
  const ProcessResult result = submit->Wait();
  const std::string id = result.out.substr(0, result.out.size() - 1);
  EXPECT_EQ(result.exit_code, 130);
  EXPECT_THAT(result.err, HasSubstr(absl::StrCat("transect wait ", id, " --server ", address_)));
  EXPECT_EQ(JsonAt(Transect({"show", id, "--json", "--server", address_}).out, "state"), "queued");

  const ProcessResult early = Transect({"grid", id, "--server", address_});
  EXPECT_EQ(early.exit_code, 1);
  EXPECT_THAT(early.err, HasSubstr("its state is queued"));
}

TEST_F(NamedServerTest, AWatchOutlastsARestart) {
  auto server = StartServer("0");
  const auto submit = StartSubmit();
  server.reset();
  server = StartServer("1");
  const ProcessResult result = submit->Wait();
  EXPECT_EQ(result.exit_code, 0) << result.err;
}

using PrivateServerTest = CliTest;

TEST_F(PrivateServerTest, ManyClientsCanStartAtOnce) {
  std::vector<std::unique_ptr<Process>> clients(12);
  for (auto& client : clients) client = Start({"submit", "job.toml"});
  std::set<std::string> ids;
  for (const auto& client : clients) {
    const ProcessResult result = client->Wait();
    EXPECT_EQ(result.exit_code, 0) << result.err;
    ids.insert(result.out);
  }
  EXPECT_EQ(ids.size(), clients.size());
}

TEST_F(PrivateServerTest, HoldsNoneOfTheCallersPipes) {
  // The endless job keeps the server alive, so a pipe that it held would never close.
  const ProcessResult result = Shell(
      "id=$(transect submit job.toml --set training.steps=1000000 --no-wait 2>&1 7>&1) && "
      "transect show $id --json");
  EXPECT_THAT(JsonAt(result.out, "state"), testing::AnyOf("queued", "running"));
}

TEST_F(PrivateServerTest, AnswersTheSameAfterBeingKilledInAnOddFolder) {
  environment_["TRANSECT_HOME"] = folder_.path() / std::string(150, 'h') / "50% #1, why?";
  Submit();
  const std::string before = Transect({"grid", "wave"}).out;
  const pid_t server = ServerPid();
  ASSERT_GT(server, 0);
  kill(server, SIGKILL);
  const ProcessResult after = Transect({"grid", "wave"});
  EXPECT_EQ(after.exit_code, 0) << after.err;
  EXPECT_TRUE(after.out == before);
}

TEST_F(PrivateServerTest, IsStartedAgainUnderAWatch) {
  const auto submit = Start({"submit", "job.toml", "--set", "training.steps=1000"});
  ASSERT_TRUE(Eventually([&] { return !submit->out().empty(); }));
  const pid_t server = ServerPid();
  ASSERT_GT(server, 0);
  kill(server, SIGTERM);
  const ProcessResult result = submit->Wait();
  EXPECT_EQ(result.exit_code, 0) << result.err;
}

TEST_F(PrivateServerTest, OneThatCannotStartIsReportedWithItsLog) {
  Submit({"--no-wait"});
  const pid_t server = ServerPid();
  ASSERT_GT(server, 0);
  kill(server, SIGKILL);
  ASSERT_TRUE(Eventually([&] { return ServerPid() == 0; }));
  const ProcessResult result =
      Shell("rm -f home/*-wal home/*-shm; seq 9999 > home/transect.db; transect list");
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, testing::ContainsRegex("transectd.log ends: .*not a database"));
}

TEST_F(PrivateServerTest, AJobThatFailsExitsWithItsReason) {
  // Beside these copies there is no transect-worker that works.
  const ProcessResult result = Shell("cp $0/transect $0/transectd . && ./transect submit job.toml");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, testing::ContainsRegex("error: job [0-9a-z]+ failed: .*worker"));
}

}  // namespace
}  // namespace transect
