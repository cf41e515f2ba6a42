#ifndef TRANSECT_TESTS_CLIENT_CLI_FIXTURE_H_
#define TRANSECT_TESTS_CLIENT_CLI_FIXTURE_H_

#include <sys/types.h>

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/process.h"
#include "tests/support/temporary_folder.h"

namespace transect {

// Runs the real programs in a folder of their own. It holds job.toml and passes.csv: a density wave
// in code units, rho = 1 + 0.2 sin(2 pi (x - t)), which trains in a moment.
class CliTest : public testing::Test {
 protected:
  static constexpr std::string_view kTransect = TRANSECT_BIN_DIR "/transect";

  CliTest();
  // Stops the private server, if there is one.
  ~CliTest() override;

  static double Density(double t, double x);

  std::unique_ptr<Process> Start(std::vector<std::string> arguments, std::string input = "");
  ProcessResult Transect(std::vector<std::string> arguments, std::string input = "");
  // Runs a bash command in which `transect` is the program.
  ProcessResult Shell(std::string_view command);

  // Submits job.toml, expects success, and returns the id.
  std::string Submit(std::vector<std::string> arguments = {});

  // The process that listens on the data folder's socket, or 0.
  pid_t ServerPid();

  // What `path`, such as "geometry.normal.0", leads to in a JSON document; "null" if nothing.
  static std::string JsonAt(const std::string& json, std::string_view path);

  TemporaryFolder folder_;
  std::map<std::string, std::string> environment_;
};

}  // namespace transect

#endif  // TRANSECT_TESTS_CLIENT_CLI_FIXTURE_H_
