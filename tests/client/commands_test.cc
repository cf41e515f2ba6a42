// Each command of the real program, against the private server.

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "tests/client/cli_fixture.h"

namespace transect {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::vector<std::vector<std::string>> Rows(const std::string& csv) {
  std::vector<std::vector<std::string>> rows;
  for (const auto line : absl::StrSplit(csv, '\n', absl::SkipEmpty())) {
    rows.push_back(absl::StrSplit(line, ','));
  }
  return rows;
}

void ExpectFailure(const ProcessResult& result, int exit_code, const std::string& message) {
  EXPECT_EQ(result.exit_code, exit_code) << result.err;
  EXPECT_THAT(result.err, HasSubstr(message));
}

bool HasPartialFile(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".partial") return true;
  }
  return false;
}

TEST_F(CliTest, SubmitPrintsTheIdAloneAndQueryAnswersInOrder) {
  const ProcessResult submit = Transect({"submit", "job.toml", "--set", "training.steps=400"});
  ASSERT_EQ(submit.exit_code, 0) << submit.err;
  ASSERT_THAT(submit.out, testing::MatchesRegex("[0-9a-z]+\n"));
  EXPECT_THAT(submit.err, HasSubstr("wave succeeded in"));
  EXPECT_THAT(submit.err, Not(HasSubstr("\033")));

  const std::string points = "note,x,t\nfirst,0.5,0.25\nfar,7,0.25\nlast,0.5,0.1\n";
  const ProcessResult query = Transect({"query", submit.out.substr(0, 6), "--points", "-"}, points);
  ASSERT_EQ(query.exit_code, 0) << query.err;
  const auto rows = Rows(query.out);
  ASSERT_EQ(rows.size(), 4);
  EXPECT_THAT(rows[0], ElementsAre("t", "x", "rho", "vx", "p"));
  EXPECT_NEAR(std::stod(rows[1][2]), Density(0.25, 0.5), 0.03);
  EXPECT_THAT(rows[2], ElementsAre("0.25", "7", "", "", ""));
  EXPECT_NEAR(std::stod(rows[3][2]), Density(0.1, 0.5), 0.03);
  EXPECT_THAT(query.err, HasSubstr("1 of 3 points are outside"));

  const ProcessResult all = Transect({"query", "wave", "--points", "-", "--extrapolate"}, points);
  EXPECT_NE(Rows(all.out).at(2).at(2), "");
  EXPECT_EQ(all.err, "");
}

TEST_F(CliTest, PhysicalJobsAnswerInDefaultUnits) {
  std::string table = "t;x (m);y;z;n [m^-3];vx;vy;vz;T;bx;by;bz\n";
  for (int second = 0; second < 40; ++second) {
    absl::StrAppendFormat(&table, "2015-10-16T13:05:%02dZ;7e7;0;0;5e6;-50;0;0;100;2,5;%d;10\n",
                          second, second / 4);
  }
  folder_.Write("mms.csv", table);
  const ProcessResult submit = Transect(
      {"submit", "mms.csv", "--preset", "quick", "--physics", "mhd", "--set", "normal=[2,0,0]",
       "--set", "training.steps=60", "--window", "2015-10-16T13:05:10/2015-10-16T13:05:29"});
  ASSERT_EQ(submit.exit_code, 0) << submit.err;
  const std::string json = Transect({"show", "mms", "--json"}).out;
  EXPECT_EQ(JsonAt(json, "samples"), "20");
  EXPECT_EQ(JsonAt(json, "geometry.normal"), "[1,0,0]");

  const auto rows = Rows(
      Transect({"query", "mms", "--points", "-"}, "t,x,y,z\n2015-10-16 13:05:20,7e4,0,0\n").out);
  ASSERT_EQ(rows.size(), 2);
  EXPECT_THAT(std::vector(rows[0].begin(), rows[0].begin() + 6),
              ElementsAre("t", "x [km]", "y [km]", "z [km]", "n [cm^-3]", "vx [km/s]"));
  EXPECT_EQ(rows[1][0], "2015-10-16T13:05:20Z");
  EXPECT_NEAR(std::stod(rows[1][4]), 5, 0.5);
  EXPECT_NEAR(std::stod(rows[1][5]), -50, 5);

  const auto grid = Rows(Transect({"grid", "mms", "--x", "-100:100:2", "--t",
                                   "2015-10-16T13:05:15Z:2015-10-16T13:05:25Z:3"})
                             .out);
  ASSERT_EQ(grid.size(), 7);
  EXPECT_EQ(grid[3][0], "2015-10-16T13:05:20Z");
  ExpectFailure(Transect({"grid", "mms", "--t", "0:1:2"}), 2, "--t: ");
  ExpectFailure(Transect({"query", "mms", "--points", "passes.csv"}), 2, "has no column y");
  ExpectFailure(Transect({"query", "mms", "--points", "-"}, "t,x [kg],y,z\n2015-10-16,1,2,3\n"), 2,
                "stdin:1: column x: ");
}

TEST_F(CliTest, BadInputIsRefusedByFileAndLineAndQueuesNothing) {
  const std::string physical = "t,x,y,z,n [parsnips]\n2015-10-16T13:05:00Z,1,2,3,4\n";
  folder_.Write("unit.csv", "# a comment\n" + physical);
  folder_.Write("no_x.csv", "t,rho,vx,p\n0,1,1,1\n1,1,1,1\n");
  folder_.Write("text.csv", folder_.Read("passes.csv") + "sc1,1,1,high,1,1\n");
  folder_.Write("fill.csv", folder_.Read("passes.csv") + "\nsc1,1,1,-1e31,1,1\n");
  folder_.Write("empty.csv", "t,x,rho\n0,1,\n1,2,\n");
  folder_.Write("gamma.toml", "\n\ngamma = -1\n" + folder_.Read("job.toml"));
  folder_.Write("key.toml", "gama = 2\n");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"no_x.csv --set units=code", "no_x.csv:1: column x: "},
      {"job.toml --set data=text.csv", "text.csv:107: column rho: \"high\" is not"},
      {"job.toml --set data=[passes.csv,fill.csv]", "fill.csv:108: column rho: "},
      {"empty.csv --set units=code", "empty.csv: no samples"},
      {"unit.csv --set normal=[1,0,0]", "unit.csv:2: column n: "},
      {"passes.csv", "passes.csv:2: column t: \"0\" is a number"},
      {"absent.csv", "cannot read absent.csv"},
      {"gamma.toml", "gamma.toml:3: gamma: "},
      {"key.toml", "key.toml:1: unknown key \"gama\""},
      {"job.toml --set gamma=-1", "--set gamma=-1: "},
      {"job.toml --set gamma", "expected KEY=VALUE"},
      {"job.toml --preset fast", "--preset fast: "},
      {"job.toml --window 5/6", "--window 5/6: "},
      {"job.toml passes.csv", "give one job file"},
      {"job.toml --quick", "--quick"}};
  for (const auto& [arguments, message] : cases) {
    const ProcessResult result = Transect(absl::StrSplit("submit " + arguments, ' '));
    ExpectFailure(result, 2, message);
    EXPECT_EQ(result.out, "");
  }
  EXPECT_EQ(Transect({"list", "--json"}).out, "[]\n");
}

TEST_F(CliTest, ShowAndListDescribeJobsWhateverTheirNames) {
  const std::string name = "a \"b\" \\ <é> 利";
  const std::string first = Submit();
  const std::string second = Submit({"--set", "name=" + name, "--no-wait"});
  ASSERT_EQ(Transect({"wait", name}).exit_code, 0);

  const std::string json = Transect({"show", second, "--json"}).out;
  EXPECT_EQ(JsonAt(json, "name"), name);
  EXPECT_EQ(JsonAt(json, "state"), "succeeded");
  EXPECT_EQ(JsonAt(json, "trust.verdict"), "unchecked");
  EXPECT_EQ(JsonAt(json, "geometry.normal"), "[1,0,0]");
  EXPECT_EQ(JsonAt(json, "domain.t"), "[0,0.5]");
  EXPECT_EQ(JsonAt(json, "variables"), R"(["rho","vx","p"])");
  EXPECT_EQ(JsonAt(json, "settings.training.steps"), "10");
  EXPECT_GT(std::stod(JsonAt(json, "loss_history.0.data_loss")), 0);
  EXPECT_THAT(Transect({"show", first}).out, testing::ContainsRegex("domain.x +0, 1\n"));

  const std::string list = Transect({"list", "--json"}).out;
  EXPECT_EQ(JsonAt(list, "0.id"), second);
  EXPECT_EQ(JsonAt(list, "1.id"), first);
  const ProcessResult newest = Transect({"list", "--limit", "1"});
  EXPECT_THAT(newest.out, testing::AllOf(HasSubstr(name), Not(HasSubstr(first))));
  EXPECT_THAT(newest.err, HasSubstr("older jobs"));
  ExpectFailure(Transect({"show", "nobody"}), 2, "nobody");
}

TEST_F(CliTest, AQueryOfAGridsPointsGivesThatGrid) {
  Submit();
  ASSERT_EQ(Transect({"grid", "wave", "--t", "::300", "--x", "::250", "-o", "grid.csv"}).exit_code,
            0);
  const std::string grid = folder_.Read("grid.csv");
  EXPECT_EQ(std::ranges::count(grid, '\n'), 75'001);
  EXPECT_TRUE(Transect({"query", "wave", "--points", "grid.csv"}).out == grid);
  ExpectFailure(Transect({"query", "wave", "--points", "-"}, grid + "1,oops,,,\n"), 2,
                "stdin:75002: column x");
  EXPECT_THAT(Transect({"grid", "wave", "--t", "0.25", "--x", "-.5:0.5:2"}).out,
              StartsWith("t,x,rho,vx,p\n0.25,-0.5,,,\n0.25,0.5,"));
}

TEST_F(CliTest, OutputThatCannotBeFinishedLeavesTheOldFile) {
  Submit();
  folder_.Write("grid.csv", "old");
  ExpectFailure(Transect({"grid", "wave", "-o", "grid.nc"}), 2, "cannot write .nc files");
  ExpectFailure(Transect({"grid", "wave", "-o", "absent/grid.csv"}), 1, "cannot write absent/");
  ExpectFailure(Shell("ulimit -f 8; transect grid wave -o grid.csv"), 1, "cannot write grid.csv");
  ExpectFailure(Shell("transect grid wave > /dev/full"), 1, "No space left");

  const auto grid = Start({"grid", "wave", "--t", "::5000", "--x", "::5000", "-o", "grid.csv"});
  ASSERT_TRUE(Eventually([&] { return HasPartialFile(folder_.path()); }));
  grid->Signal(SIGTERM);
  EXPECT_EQ(grid->Wait().exit_code, 128 + SIGTERM);
  EXPECT_EQ(folder_.Read("grid.csv"), "old");
  EXPECT_FALSE(HasPartialFile(folder_.path()));
}

TEST_F(CliTest, AClosedPipeEndsTheProgramQuietly) {
  Submit();
  const ProcessResult result = Shell(
      "transect grid wave --t ::5000 --x ::5000 | transect query wave --points - | head -n 1");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, "t,x,rho,vx,p\n");
  EXPECT_EQ(result.err, "");
}

TEST_F(CliTest, HelpAndVersionNeedNoServer) {
  EXPECT_THAT(Transect({"--version"}).out, StartsWith("transect "));
  EXPECT_THAT(Transect({"--help"}).out, HasSubstr("Exit codes"));
  EXPECT_THAT(Transect({"grid", "--help"}).out, HasSubstr("\n  transect grid sod"));
  ExpectFailure(Transect({}), 2, "name a command");
  ExpectFailure(Transect({"sumbit"}), 2, "sumbit");
  EXPECT_FALSE(std::filesystem::exists(folder_.path() / "home"));
}

}  // namespace
}  // namespace transect
