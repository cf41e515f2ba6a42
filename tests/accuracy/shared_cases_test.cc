// Default settings, through the real programs, on cases whose truth comes from elsewhere.

#include <gtest/gtest.h>

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "tests/support/process.h"

namespace transect {
namespace {

struct Case {
  std::string name;
  double most_error;
};

class SharedCasesTest : public testing::TestWithParam<Case> {};

TEST_P(SharedCasesTest, ScoresWithinItsLimit) {
  const std::filesystem::path shared = TRANSECT_SHARED_DIR;
  const std::filesystem::path folder = shared / "cases" / GetParam().name;
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is absent";
  const TemporaryFolder home;
  const ProcessOptions options = {.environment = {{"TRANSECT_HOME", home.path()}}};
  const std::string transect = TRANSECT_BIN_DIR "/transect";

  const ProcessResult submitted = RunProgram({transect, "submit", folder / "job.toml"}, options);
  ASSERT_EQ(submitted.exit_code, 0) << submitted.err;
  const std::string job(absl::StripAsciiWhitespace(submitted.out));
  const ProcessResult result =
      RunProgram({transect, "query", job, "--points", folder / "truth.csv"}, options);
  const ProcessResult score =
      RunProgram({"python3", shared / "tools/score", folder / "truth.csv"}, {.input = result.out});
  const std::string_view key = R"({"error": )";
  ASSERT_TRUE(score.out.starts_with(key)) << result.err << score.err;
  EXPECT_LE(std::stod(score.out.substr(key.size())), GetParam().most_error);
}

// Each processor rounds differently, which acts like another seed, so the limits leave room for
// that.
INSTANTIATE_TEST_SUITE_P(
    Standard, SharedCasesTest,
    testing::Values(Case{"sod", 0.007}, Case{"sod-single", 0.040}, Case{"ryu-jones-4a", 0.012},
                    Case{"brio-wu", 0.020}, Case{"brio-wu-noisy", 0.085},
                    Case{"steepening-waves", 0.042}, Case{"mms1-magnetopause", 0.07}),
    [](const auto& info) { return absl::StrReplaceAll(info.param.name, {{"-", "_"}}); });

}  // namespace
}  // namespace transect
