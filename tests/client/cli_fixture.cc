#include "tests/client/cli_fixture.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <numbers>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/struct.pb.h"
#include "server/paths.h"

namespace transect {

CliTest::CliTest() : environment_{{"TRANSECT_HOME", folder_.path() / "home"}} {
  std::string table = "spacecraft,t,x,rho,vx,p\n";
  for (int step = 0; step <= 20; ++step) {
    for (int craft = 0; craft < 5; ++craft) {
      const double t = step / 40.0;
      const double x = craft / 4.0;
      absl::StrAppend(&table, "sc", craft, ",", t, ",", x, ",", Density(t, x), ",1,1\n");
    }
  }
  folder_.Write("passes.csv", table);
  folder_.Write("job.toml", R"(name = "wave"
data = ["passes.csv"]
units = "code"
preset = "quick"
domain = {t = [0, 0.5], x = [0, 1]}
training = {steps = 10, width = 16, depth = 2, points = 64}
)");
}

CliTest::~CliTest() {
  if (const pid_t server = ServerPid(); server > 0) {
    kill(server, SIGTERM);
    EXPECT_TRUE(Eventually([&] { return ServerPid() == 0; }));
  }
}

double CliTest::Density(double t, double x) {
  return 1 + 0.2 * std::sin(2 * std::numbers::pi * (x - t));
}

std::unique_ptr<Process> CliTest::Start(std::vector<std::string> arguments, std::string input) {
  arguments.emplace(arguments.begin(), kTransect);
  return std::make_unique<Process>(arguments,
                                   ProcessOptions{environment_, std::move(input), folder_.path()});
}

ProcessResult CliTest::Transect(std::vector<std::string> arguments, std::string input) {
  return Start(std::move(arguments), std::move(input))->Wait();
}

ProcessResult CliTest::Shell(std::string_view command) {
  return RunProgram(
      {"bash", "-o", "pipefail", "-c", absl::StrCat("PATH=$0:$PATH; ", command), TRANSECT_BIN_DIR},
      {.environment = environment_, .directory = folder_.path()});
}

std::string CliTest::Submit(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"submit", "job.toml"});
  const ProcessResult result = Transect(std::move(arguments));
  EXPECT_EQ(result.exit_code, 0) << result.err;
  return std::string(absl::StripTrailingAsciiWhitespace(result.out));
}

pid_t CliTest::ServerPid() {
  const auto path = PrivateSocketPath(environment_["TRANSECT_HOME"]);
  if (!path.ok()) return 0;
  sockaddr_un address{.sun_family = AF_UNIX};
  path->string().copy(address.sun_path, sizeof(address.sun_path) - 1);
  const int client = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  ucred peer{};
  socklen_t size = sizeof(peer);
  if (connect(client, reinterpret_cast<sockaddr*>(&address), sizeof(address)) == 0) {
    getsockopt(client, SOL_SOCKET, SO_PEERCRED, &peer, &size);
  }
  close(client);
  return peer.pid;
}

std::string CliTest::JsonAt(const std::string& json, std::string_view path) {
  google::protobuf::Value document;
  EXPECT_EQ(google::protobuf::json::JsonStringToMessage(json, &document), absl::OkStatus()) << json;
  const google::protobuf::Value* value = &document;
  for (const std::string_view step : absl::StrSplit(path, '.')) {
    if (int index = 0;
        absl::SimpleAtoi(step, &index) && index < value->list_value().values_size()) {
      value = &value->list_value().values(index);
    } else if (value->struct_value().fields().contains(step)) {
      value = &value->struct_value().fields().at(step);
    } else {
      return "null";
    }
  }
  std::string text = value->string_value();
  if (!value->has_string_value()) {
    google::protobuf::json::MessageToJsonString(*value, &text).IgnoreError();
  }
  return text;
}

}  // namespace transect
