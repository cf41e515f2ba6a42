#include "client/formats/csv_writer.h"

#include <cmath>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "gtest/gtest.h"

namespace transect {
namespace {

void AddColumn(v1::Table& table, const char* name, const char* unit,
               const std::vector<double>& values) {
  v1::Column& column = *table.add_columns();
  column.set_name(name);
  column.set_unit(unit);
  column.mutable_values()->Assign(values.begin(), values.end());
}

TEST(CsvWriterTest, WritesOneHeaderUtcTimesAndEmptyCells) {
  v1::Table rows;
  rows.add_times(0);
  rows.add_times(184'000'000);
  AddColumn(rows, "x", "km", {0.1 + 0.2, -3});
  AddColumn(rows, "vx", "km/s", {400.0 + 1.25e-4F, NAN});
  const std::string body =
      "2000-01-01T11:58:55.816Z,0.30000000000000004,400.000125\n"
      "2000-01-01T11:58:56Z,-3,\n";
  CsvWriter writer({"vx"});
  EXPECT_EQ(writer.Format(rows).value(), "t,x [km],vx [km/s]\n" + body);
  EXPECT_EQ(writer.Format(rows).value(), body);
}

TEST(CsvWriterTest, CoordinatesReadBackExactlyAndVariablesAreAsPrintfWritesThem) {
  std::vector<double> values = {0, 1, -10, 1e-4, 0.001, 1e8, 99999999.96, 0.9999999996, 5e-324};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): repeatable on purpose.
  std::uniform_real_distribution<double> uniform(-1, 1);
  while (values.size() < 20'000) {
    values.push_back(uniform(random) * std::pow(1e12, uniform(random)));
  }
  v1::Table rows;
  AddColumn(rows, "x", "", values);
  AddColumn(rows, "rho", "", values);
  CsvWriter writer({"rho"});
  const std::vector<std::string> lines = absl::StrSplit(writer.Format(rows).value(), '\n');
  ASSERT_EQ(lines.size(), values.size() + 2);
  for (int i = 0; i < values.size(); ++i) {
    const std::vector<std::string> cells = absl::StrSplit(lines[i + 1], ',');
    ASSERT_EQ(std::strtod(cells[0].c_str(), nullptr), values[i]);
    ASSERT_EQ(cells[1], absl::StrFormat("%.9g", values[i]));
  }
}

TEST(CsvWriterTest, RefusesColumnsOfDifferentLengths) {
  v1::Table rows;
  AddColumn(rows, "x", "", {1, 2});
  AddColumn(rows, "rho", "", {1});
  EXPECT_FALSE(CsvWriter({"rho"}).Format(rows).ok());
}

}  // namespace
}  // namespace transect
