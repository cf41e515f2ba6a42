#include "client/formats/plain_table.h"

#include <cmath>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/formats/text.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/temporary_folder.h"

namespace transect {
namespace {

using ::testing::HasSubstr;
using namespace std::string_literals;

std::string TableText(const v1::Table& table) {
  std::string text = absl::StrJoin(table.times(), ",");
  for (const v1::Column& column : table.columns()) {
    absl::StrAppend(&text, " ", column.name(), column.unit().empty() ? "" : ":", column.unit(), "=",
                    absl::StrJoin(column.values(), ","));
  }
  return text;
}

// Each helper returns what was read, or else the error, as text.
class PlainTableTest : public testing::Test {
 protected:
  std::string Samples(std::string_view content, Units units = Units::kCode) {
    std::string text;
    const absl::Status status = ReadSamples(folder_.Write("a.csv", content), units, "probe",
                                            [&](const v1::Series& series, const Source&) {
                                              absl::StrAppend(&text, series.spacecraft(), ":",
                                                              TableText(series.samples()), "\n");
                                              return absl::OkStatus();
                                            });
    return status.ok() ? text : std::string(status.message());
  }

  std::string Points(std::string_view content, Units units = Units::kCode) {
    std::string text;
    const absl::Status status = ReadPoints(folder_.Write("a.csv", content), units, {"t", "x"},
                                           [&](const v1::Table& points, const Source&) {
                                             text += TableText(points);
                                             return absl::OkStatus();
                                           });
    return status.ok() ? text : std::string(status.message());
  }

  TemporaryFolder folder_;
};

constexpr std::string_view kClean =
    "spacecraft,t,x [km],vx\n"
    "A,0.5,1,-0.0015\n"
    "B,0.5,2,\n"
    "A,1.5,3,4\n";
constexpr std::string_view kCleanResult =
    "A: t=0.5,1.5 x:km=1,3 vx=-0.0015,4\n"
    "B: t=0.5 x:km=2 vx=nan\n";

std::string Respelled(std::initializer_list<std::pair<std::string_view, std::string_view>> edits) {
  return absl::StrReplaceAll(kClean, edits);
}

TEST_F(PlainTableTest, GivesASeriesForEachSpacecraft) { EXPECT_EQ(Samples(kClean), kCleanResult); }

TEST_F(PlainTableTest, TablesAsPeopleSaveThemReadAsTheCleanOne) {
  const std::vector<std::string> variants = {
      Respelled({{"\n", "\r\n"}}),
      Respelled({{"\n", "\r"}}),
      Respelled({{"4\n", "4"}}),
      absl::StrCat("\xef\xbb\xbf", kClean),
      Respelled({{",", ";"}}),
      Respelled({{",", ";"}, {".", ","}}),
      Respelled({{",", "\t"}}),
      Respelled({{",", "\t"}, {".", ","}}),
      Respelled({{",", " | "}}),
      Respelled({{",\n", " \t nan\n"}, {",", "   "}, {"[km]", "[ km ]"}}),
      Respelled({{",", " ,\u00a0"}}),
      Respelled({{"0.5", "\"0,5\""}, {"1.5", "\"1,5\""}, {"-0.0015", "\"-0,0015\""}}),
      "\"" + Respelled({{",", "\", \""}, {"4\n", "4\""}, {"\n", "\"\n\""}}),
      Respelled({{"\n", ",,\n"}}),
      Respelled({{"vx\n", "vx,,\n"}}),
      "," + Respelled({{"\n", "\n,"}}),
      Respelled({{"\n", "\n\n  \n,,,\n# a note, with \"quotes\n"}}),
      absl::StrCat("Plot of vx against x\nExported,2024\n\nsep=,\n", kClean),
      absl::StrCat("# spacecraft t x y z vx\n", kClean),
      absl::StrCat("# made by a script\n# ", kClean),
      absl::StrCat("```csv\n", kClean, "```\n"),
      Respelled({{"B,", "spacecraft,t,x [km],vx\nB,"}}),
      Respelled({{"vx\n", "vx\n#A,9,9,9\n"}}),
      Respelled({{"spacecraft", "SpaceCraft"}, {"x [km]", "X(km)"}, {"vx", "Vx"}}),
      Respelled({{"-0.0015", "\u22121.5D\u221203"}, {",3,", ",+3.,"}, {"0.5", ".5"}}),
      Respelled({{",\n", ",NaN\n"}}),
      Respelled({{",\n", ",NA\n"}}),
      "vx,x [km],t,spacecraft\n-0.0015,1,0.5,A\n,2,0.5,B\n4,3,1.5,A\n"};
  for (const std::string& variant : variants) EXPECT_EQ(Samples(variant), kCleanResult) << variant;
}

TEST_F(PlainTableTest, QuotesProtectSeparatorsQuotesAndLineBreaks) {
  EXPECT_EQ(Samples("spacecraft,t\n\"a,\"\"b\"\"\r\nc\",1\n5\" disk,2\n"),
            "a,\"b\"\nc: t=1\n5\" disk: t=2\n");
}

TEST_F(PlainTableTest, AFileWithNoSpacecraftColumnIsOneSpacecraft) {
  EXPECT_EQ(Samples("t,x,T\n1,2,3\n"), "probe: t=1 x=2 T=3\n");
}

TEST_F(PlainTableTest, PhysicalTimesBecomeTt2000) {
  // The epoch of TT2000 is 2000-01-01T11:58:55.816 UTC.
  EXPECT_EQ(Samples("t [UTC],n (cm^-3)\n2000-01-01T11:58:56.816Z,2\n", Units::kPhysical),
            "probe:1000000000 n:cm^-3=2\n");
}

TEST_F(PlainTableTest, BadTablesAreRefusedWithLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "a.csv:1: the file is empty"},
      {"\xff\xfet\0,\0x\0"s, "a.csv:1: the file is UTF-16"},
      {"t\0,\0x\0\n\0"s, "a.csv:1: the file is binary or UTF-16"},
      {std::string(3 << 20, 'x'), "a.csv:1: the line is over 1 MiB"},
      {"\n1,2,3\n", "a.csv:2: found no header, but \"1,2,3\""},
      {"t,x,rho\n\n", "a.csv:1: the table has a header but no rows"},
      {"x,rho\n1,2\n", "a.csv:1: the header \"x,rho\" has no column t"},
      {"T,X,RHO\n1,2,3\n", "T the temperature"},
      {"t,x,density\n1,2,3\n", "a.csv:1: unknown column \"density\"; if it is the density"},
      {"t,x,X\n1,2,3\n", "a.csv:1: columns 2 and 3 are both called x"},
      {",t,x\n0,1,2\n", "a.csv:2: column 1 holds \"0\" but has no name"},
      {"t,x\n1,2\r\n\r\n3,high\n", "a.csv:4: column x: \"high\" is not a finite number"},
      {"t,x\n1,inf\n", "\"inf\" is not a finite number"},
      {"t,x\n1.0,1e999\n", "\"1e999\" is not a finite number"},
      {"t,x\n1,2 km\n", "\"2 km\" is not a finite number"},
      {"t,x\n1,+-2\n", "\"+-2\" is not a finite number"},
      {"spacecraft,t,x\n,s,km\nA,1,2\n", "If this row holds units"},
      {"spacecraft,t\nA,1\nA,2\nTotal,3\n", "a.csv:4: the row \"Total\" looks like a summary"},
      {"t,x\n,2\n", "a.csv:2: column t: no value"},
      {"t,x,p\n1,2\n", "a.csv:2: the row has 2 cells, but the header has 3"},
      {"t,x\n1,5,2,5\n", "with decimal commas, separate the cells by semicolons"},
      {"t,x\n1,\"2\n3,4\n", "a.csv:2: a cell opens a quote"},
      {"t,x\n1,\"1,234.5\"\n", "without thousands separators"},
      {"t;x\n0,5;1.234\n", "a.csv:2: column x: \"1.234\" has a point, but earlier numbers have a"},
      {"t\tx\n1\t2\n2\t1,234\n", "a.csv:3: column x: the comma in \"1,234\" may mark decimals or"},
      {"spacecraft,t\n,1\n", "a.csv:2: column spacecraft: no value"},
      {"spacecraft,t\nM\xe9t\xe9o,1\n", "is not UTF-8"},
      {"t,x [\xb5m]\n1,2\n", "is not UTF-8"},
      {"t,x\n2015-10-16T13:05:38Z,1\n", "set units = \"physical\""}};
  for (const auto& [content, message] : cases) EXPECT_THAT(Samples(content), HasSubstr(message));
  EXPECT_THAT(Samples("t,x\n0.5,1\n", Units::kPhysical), HasSubstr("set units = \"code\""));
  EXPECT_THAT(Samples("t,x\n01/02/2024,1\n", Units::kPhysical),
              HasSubstr("a.csv:2: column t: \"01/02/2024\" is ambiguous"));
}

TEST_F(PlainTableTest, PointsIgnoreOtherColumnsWhateverTheyHold) {
  EXPECT_EQ(Points("label,x,rho,rho,,t,y\n#1,1,high,\xff,?,2,\n# note\n\"a,b\",3,,,\"c\"d,4,-\n"),
            " t=2,4 x=1,3");
}

TEST_F(PlainTableTest, PointsNeedEveryCoordinate) {
  EXPECT_THAT(Points("t,y\n1,2\n"), HasSubstr("a.csv:1: the header \"t,y\" has no column x"));
  EXPECT_THAT(Points("t,x\n1,2\n3,\n"), HasSubstr("a.csv:3: column x: no value"));
  EXPECT_THAT(Points("t,x\n1,2\n", Units::kPhysical), HasSubstr("the job is in physical units"));
}

TEST_F(PlainTableTest, LongInterleavedTablesComeInPiecesThatKnowTheirLines) {
  // Each row's t is its line, and lines end both ways so that a CRLF meets the end of a block.
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): repeatable on purpose.
  std::string content = "spacecraft,t\n";
  std::map<std::string, std::vector<double>> written;
  for (int line = 2; line < 400'000; ++line) {
    const std::string spacecraft = absl::StrCat("sc", line < 60'000 ? line % 2 : random() % 30);
    written[spacecraft].push_back(line);
    absl::StrAppend(&content, spacecraft, ",", line, random() % 2 == 0 ? "\n" : "\r\n");
  }
  std::map<std::string, std::vector<double>> read;
  const auto sink = [&](const v1::Series& series, const Source& source) {
    const auto& lines = series.samples().columns(0).values();
    EXPECT_LE(lines.size(), kRowsPerMessage);
    for (int row = 0; row < lines.size(); ++row) {
      if (source.lines[row] != lines[row]) return absl::InternalError("wrong line");
    }
    std::vector<double>& all = read[series.spacecraft()];
    all.insert(all.end(), lines.begin(), lines.end());
    return absl::OkStatus();
  };
  EXPECT_EQ(ReadSamples(folder_.Write("a.csv", content), Units::kCode, "", sink), absl::OkStatus());
  EXPECT_TRUE(read == written);
}

TEST_F(PlainTableTest, MutatedTablesGiveSoundSeriesOrAnErrorThatNamesTheFile) {
  const std::vector<std::string> seeds = {std::string(kClean), Respelled({{",", ";"}, {".", ","}}),
                                          "# t x [k m] T\n1 2 3\n\"4\" 5 nan\n",
                                          "t,x,spacecraft\n2015-10-16T13:05:38Z,1,\"a\"\"\nb\"\n"};
  const std::vector<std::string> pieces = {
      ",", ";", "\t", " ", "\n",  "\r", "\"", "#", "[",   "]",    "(",      "-",     "e",
      ".", "9", "t",  "x", "nan", "|",  "+",  "D", "\0"s, "\xff", "\u2212", "\u00a0"};
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): repeatable on purpose.
  int accepted = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string content = seeds[random() % seeds.size()];
    for (int edits = 1 + random() % 3; edits > 0; --edits) {
      content.replace(random() % (content.size() + 1), random() % 3,
                      pieces[random() % pieces.size()]);
    }
    SCOPED_TRACE(Printable(content));
    std::filesystem::remove(folder_.path() / "a.csv");  // Overwriting waits for the disk.
    const auto sink = [](const v1::Series& series, const Source& source) {
      EXPECT_TRUE(IsUtf8(series.spacecraft()) && !series.spacecraft().empty());
      for (const v1::Column& column : series.samples().columns()) {
        EXPECT_EQ(column.values_size(), source.lines.size());
        for (const double value : column.values()) EXPECT_FALSE(std::isinf(value));
      }
      return absl::OkStatus();
    };
    const Units units = content.starts_with("t,") ? Units::kPhysical : Units::kCode;
    const absl::Status status = ReadSamples(folder_.Write("a.csv", content), units, "probe", sink);
    accepted += status.ok() ? 1 : 0;
    ASSERT_TRUE(status.ok() || absl::IsInvalidArgument(status)) << status;
    if (!status.ok()) {
      ASSERT_THAT(status.message(), HasSubstr("a.csv:"));
    }
  }
  EXPECT_GT(accepted, 200) << "the mutations never get past the header";
}

TEST(PrintableTest, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(Printable("é\x1b[2J\n\u009b\xff 利"), "é\\x1b[2J\\n\\xc2\\x9b\\xff 利");
}

}  // namespace
}  // namespace transect
