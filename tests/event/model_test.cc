#include "core/model/model.h"

#include <cmath>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/crc/crc32c.h"
#include "absl/log/absl_check.h"
#include "absl/log/globals.h"
#include "absl/strings/str_cat.h"
#include "core/event/input_error.h"
#include "core/event/time.h"
#include "core/model/input_hash.h"
#include "core/model/model_file.h"
#include "core/model/reconstruct.h"
#include "core/version.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "tests/event/made_up_events.h"

namespace transect {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string Trained(const v1::Settings& settings, const std::vector<v1::Series>& series) {
  const absl::StatusOr<ValidatedJob> job = Validate(settings, series);
  ABSL_CHECK_OK(job);
  const absl::StatusOr<std::string> file = Reconstruct(job->settings, series, {});
  ABSL_CHECK_OK(file);
  return *file;
}

std::shared_ptr<const Model> Loaded(const std::string& file) {
  const absl::StatusOr<std::shared_ptr<const Model>> model = Model::Load(file);
  ABSL_CHECK_OK(model);
  return *model;
}

// An exact solution of the Euler equations: a density wave carried at speed 3.
double CarriedDensity(double t, double x) { return 20 + 8 * std::sin(2 * (x - 3 * t)); }

// The model of that wave, from a spacecraft at rest.
std::string CarriedWaveFile(int steps) {
  std::vector<NamedValues> columns = {{"t", {}}, {"x", {}}, {"rho", {}}, {"vx", {}}, {"p", {}}};
  for (int row = 0; row <= 50; ++row) {
    const std::vector<double> values = {row / 50.0, 10, CarriedDensity(row / 50.0, 10), 3, 30};
    for (int i = 0; i < values.size(); ++i) columns[i].second.push_back(values[i]);
  }
  return Trained(
      MakeSettings(absl::StrCat("units: 'code' preset: 'quick' training { steps: ", steps,
                                " } domain { x: [9.1, 10.7] t { number_value: 0.1 } "
                                "t { number_value: 0.9 } }")),
      {MakeSeries("", columns)});
}

std::shared_ptr<const Model> AlfvenWaveModel(int steps) {
  return Loaded(Trained(AlfvenWaveSettings(absl::StrCat(
                            "preset: 'quick' withhold: 'a' training { steps: ", steps, " }")),
                        AlfvenWavePasses()));
}

Evaluation Query(const Model& model, const v1::Table& points, bool extrapolate = false) {
  const absl::StatusOr<Evaluation> evaluation = model.EvaluatePoints(points, extrapolate);
  ABSL_CHECK_OK(evaluation);
  return *evaluation;
}

v1::Table Points(const std::vector<double>& t, const std::vector<double>& x) {
  return MakeSeries("", {{"t", t}, {"x", x}}).samples();
}

// Axes are in Protobuf's text format.
absl::StatusOr<std::vector<Evaluation>> GridOf(const Model& model,
                                               const std::vector<std::string>& texts) {
  google::protobuf::RepeatedPtrField<v1::GridAxis> axes;
  for (const std::string& text : texts) {
    ABSL_CHECK(google::protobuf::TextFormat::ParseFromString(text, axes.Add()));
  }
  std::vector<Evaluation> chunks;
  absl::Status status = model.EvaluateGrid(axes, false, [&](Evaluation chunk) {
    chunks.push_back(std::move(chunk));
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return chunks;
}

std::string Header(const v1::Table& table) {
  std::string header;
  for (const v1::Column& column : table.columns()) {
    absl::StrAppend(&header, column.name(), "[", column.unit(), "]");
  }
  return header;
}

TEST(Model, CarriesAWaveAwayFromTheTrackInCodeUnits) {
  const std::vector<double> t = {0.5, 0.5, 0.3, 0.7};
  const std::vector<double> x = {9.3, 10.6, 9.5, 10.5};
  Evaluation result = Query(*Loaded(CarriedWaveFile(600)), Points(t, x));
  EXPECT_EQ(Header(result.rows), "t[]x[]rho[]vx[]p[]");
  for (int row = 0; row < t.size(); ++row) {
    EXPECT_NEAR(ColumnOf(result.rows, "rho").values(row), CarriedDensity(t[row], x[row]), 0.8);
    EXPECT_NEAR(ColumnOf(result.rows, "vx").values(row), 3, 0.1);
    EXPECT_NEAR(ColumnOf(result.rows, "p").values(row), 30, 1.5);
  }
}

TEST(Model, PredictsAWithheldSpacecraftInTheUsersUnitsAndFrame) {
  v1::Table truth = AlfvenWavePasses()[0].samples();
  Evaluation result = Query(*AlfvenWaveModel(600), truth);
  EXPECT_EQ(result.outside_domain, 0);
  EXPECT_EQ(Header(result.rows),
            "x[km]y[km]z[km]n[cm^-3]vx[km/s]vy[km/s]vz[km/s]p[nPa]T[eV]bx[nT]by[nT]bz[nT]");
  // The wave's amplitudes are 8 nT and 87 km/s.
  const std::vector<std::pair<std::string, double>> tolerances = {
      {"y", 0},  {"n", 0.2},  {"T", 2.5},  {"vx", 4},  {"vy", 4},
      {"vz", 4}, {"bx", 0.4}, {"by", 0.4}, {"bz", 0.4}};
  for (int row = 0; row < truth.times_size(); ++row) {
    EXPECT_EQ(result.rows.times(row), truth.times(row));
    EXPECT_NEAR(ColumnOf(result.rows, "p").values(row), 0.03204, 0.0016);
    for (const auto& [name, tolerance] : tolerances) {
      EXPECT_NEAR(ColumnOf(result.rows, name).values(row), ColumnOf(truth, name).values(row),
                  tolerance)
          << name << " in row " << row;
    }
  }
}

TEST(Model, LeavesPointsOutsideItsDomainEmptyUnlessExtrapolating) {
  const auto model = Loaded(CarriedWaveFile(5));
  const v1::Table points = Points({0.3 - 0.2, 0.9, 0.5, 0.91, 0.5}, {9.1, 10.7, 10.71, 10, 1e300});
  const auto empty_rows = [&](bool extrapolate) {
    Evaluation result = Query(*model, points, extrapolate);
    std::vector<int> rows;
    for (int row = 0; row < 5; ++row) {
      if (std::isnan(ColumnOf(result.rows, "rho").values(row))) rows.push_back(row);
    }
    EXPECT_EQ(result.outside_domain, rows.size());
    EXPECT_EQ(ColumnOf(result.rows, "x").values(4), 1e300);
    return rows;
  };
  EXPECT_THAT(empty_rows(false), ElementsAre(2, 3, 4));
  EXPECT_THAT(empty_rows(true), ElementsAre(4));
}

TEST(Model, NeverPassesAnOverflowAsANumber) {
  v1::Model stored = *DecodeModelFile(CarriedWaveFile(5));
  for (float& parameter : *stored.mutable_ensemble()->mutable_members(0)->mutable_parameters()) {
    parameter = 1e30F;
  }
  Evaluation result = Query(*Loaded(EncodeModelFile(stored)), Points({50}, {1e4}), true);
  EXPECT_EQ(result.outside_domain, 1);
  for (const char* name : {"rho", "vx", "p"}) {
    EXPECT_TRUE(std::isnan(ColumnOf(result.rows, name).values(0))) << name;
  }
}

TEST(Model, RefusesBadPointsByRowAndColumn) {
  const auto model = Loaded(CarriedWaveFile(5));
  const auto refusal = [&](const v1::Table& points) {
    return std::string(model->EvaluatePoints(points, true).status().message());
  };
  EXPECT_THAT(refusal(Points({0, 0}, {0, NAN})), HasSubstr("row 1, column \"x\": is empty"));
  EXPECT_THAT(refusal(Points({0, 0}, {0})), HasSubstr("1 values for 2 rows"));
  EXPECT_THAT(refusal(MakeSeries("", {{"t", {0}}, {"x km", {0}}}).samples()),
              HasSubstr("code units"));
  EXPECT_THAT(refusal(AlfvenWavePasses()[0].samples()), HasSubstr("column \"t\": missing"));
  const std::vector<double> many(Model::kMaxRows + 1);
  EXPECT_THAT(refusal(Points(many, many)), HasSubstr("at most 32768"));
  EXPECT_EQ(Header(Query(*model, Points({}, {})).rows), "t[]x[]rho[]vx[]p[]");
}

TEST(Model, GivesTheSameOnAPhysicalGridAsAtItsPositionsInAnyUnit) {
  const auto model = AlfvenWaveModel(5);
  auto chunks = GridOf(*model, {"name: 't' count: 3", "name: 'x' first: 200 last: -200 count: 5"});
  ASSERT_TRUE(chunks.ok()) << chunks.status();
  v1::Table& grid = chunks->front().rows;
  EXPECT_EQ(chunks->front().outside_domain, 0);
  EXPECT_THAT(Header(grid), HasSubstr("x[km]position_x[km]position_y[km]position_z[km]n["));
  EXPECT_EQ(FormatUtc(grid.times(14)), model->info().domain().t(1).string_value());
  EXPECT_EQ(FormatUtc(grid.times(5)), model->info().geometry().epoch());
  EXPECT_EQ(ColumnOf(grid, "x").values(6), 100);

  v1::Table points;
  *points.mutable_times() = grid.times();
  for (int axis = 0; axis < 3; ++axis) {
    v1::Column& column = *points.add_columns();
    column.set_name(std::string(1, "XYZ"[axis]));
    column.set_unit("Re");
    const double sideways = 1e5 * model->info().geometry().tangent(axis);
    for (const double km : grid.columns(1 + axis).values()) {
      column.add_values((km + sideways) / 6371.2);
    }
  }
  Evaluation result = Query(*model, points);
  for (int row = 0; row < 15; ++row) {
    EXPECT_NEAR(ColumnOf(result.rows, "by").values(row), ColumnOf(grid, "by").values(row), 1e-4);
  }
}

TEST(Model, SendsAGridInChunksWithTimeChangingSlowest) {
  const auto model = Loaded(CarriedWaveFile(5));
  auto chunks = GridOf(*model, {"name: 'x' first: 9 last: 10 count: 401"});
  ASSERT_TRUE(chunks.ok()) << chunks.status();
  ASSERT_EQ(chunks->size(), 2);
  v1::Table& last = chunks->back().rows;
  ASSERT_EQ(last.columns(0).values_size(), 101 * 401 - Model::kMaxRows);
  EXPECT_NEAR(ColumnOf(last, "t").values(0), 0.1 + 0.008 * 81, 1e-12);  // 32768 = 81 * 401 + 287
  EXPECT_NEAR(ColumnOf(last, "x").values(0), 9 + 287 / 400.0, 1e-12);
  EXPECT_EQ(chunks->front().outside_domain + chunks->back().outside_domain, 101 * 40);
  EXPECT_EQ(
      model->EvaluateGrid({}, false, [](const Evaluation&) { return absl::CancelledError(); }),
      absl::CancelledError());
}

TEST(Model, RefusesBadGrids) {
  const auto model = AlfvenWaveModel(5);
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"name: 'y' count: 2"}, "its axes are t and x"},
      {{"name: 'x' count: 2", "name: 'x' count: 2"}, "twice"},
      {{"name: 'x'"}, "has 0 values"},
      {{"name: 'x' count: 2 first: nan"}, "finite"},
      {{"name: 'x' count: 2 first_time: 0"}, "not UTC"},
      {{"name: 't' count: 2 first: 0 last: 1"}, "are UTC"},
      {{"name: 't' count: 2 first_time: 9000000000000000000"}, "1950 to 2199"},
      {{"name: 't' count: 1000000000", "name: 'x' count: 1000000000"}, "at most 1000000000"}};
  for (const auto& [axes, advice] : cases) {
    const absl::Status status = GridOf(*model, axes).status();
    EXPECT_TRUE(FindInputError(status)) << advice;
    EXPECT_THAT(status.message(), HasSubstr(advice));
  }
}

TEST(ModelFile, DescribesItselfAndIsReproducible) {
  const std::string file = CarriedWaveFile(5);
  EXPECT_EQ(file, CarriedWaveFile(5));
  EXPECT_EQ(file.substr(0, 12), std::string("TRANSECT\1\0\0\0", 12));
  const absl::StatusOr<v1::Model> model = DecodeModelFile(file);
  ASSERT_TRUE(model.ok()) << model.status();
  EXPECT_EQ(model->settings().physics(), "euler");
  EXPECT_EQ(model->software_version(), Version());
  EXPECT_EQ(model->input_hash().size(), 64);
}

TEST(ModelFile, HashesTheSamplesButNotTheirSource) {
  std::vector<v1::Series> series(1);
  series[0].set_spacecraft("a");
  series[0].set_source("anywhere.csv");
  const std::string hash = "edbeccf76bcc6cd22ccb0ce2b48c2fd2a22b410aa7291ff6a557f509746b4a72";
  EXPECT_EQ(HashInput(series), hash);  // printf 1:a0:0: | sha256sum
  series[0].mutable_samples()->add_times(1);
  EXPECT_NE(HashInput(series), hash);
}

TEST(ModelFile, IsRefusedIfCutOrCorruptedAnywhere) {
  const std::string file = CarriedWaveFile(5);
  for (int at = 0; at < file.size(); ++at) {
    ASSERT_TRUE(absl::IsDataLoss(Model::Load(file.substr(0, at)).status())) << at;
    std::string corrupt = file;
    corrupt[at] = static_cast<char>(corrupt[at] ^ (1 << at % 8));
    ASSERT_TRUE(absl::IsDataLoss(Model::Load(corrupt).status())) << at;
  }
}

// Makes the checksum right again, as docs/model-format.md defines it.
std::string Resealed(std::string file) {
  const auto checksum =
      static_cast<std::uint32_t>(absl::ComputeCrc32c(file.substr(0, 12) + file.substr(16)));
  for (int i = 0; i < 4; ++i) file[12 + i] = static_cast<char>(checksum >> (8 * i));
  return file;
}

TEST(ModelFile, IsRefusedIfItsFormatIsNewer) {
  std::string file = CarriedWaveFile(5);
  file[8] = 2;
  const absl::Status status = Model::Load(Resealed(file)).status();
  EXPECT_TRUE(absl::IsFailedPrecondition(status)) << status;
  EXPECT_THAT(status.message(), HasSubstr("format 2"));
}

TEST(ModelFile, WithMutatedContentIsRefusedOrAnswersWithoutInfinities) {
  const std::string file =
      Trained(AlfvenWaveSettings("preset: 'quick' training { steps: 2 width: 2 depth: 2 }"),
              AlfvenWavePasses());
  const v1::Table points = AlfvenWavePass("", {60000, 40000, -500}, 2).samples();
  std::mt19937 random(4);                                  // NOLINT(bugprone-random-generator-seed)
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);  // Protobuf logs each bad string.
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string mutated = file;
    mutated[16 + random() % (file.size() - 16)] =
        static_cast<char>(random() % (i % 2 == 0 ? 256 : 20));
    const auto model = Model::Load(Resealed(mutated));
    if (!model.ok()) {
      ASSERT_TRUE(absl::IsDataLoss(model.status())) << model.status();
      ++refused;
      continue;
    }
    const Evaluation result = Query(**model, points, true);
    for (const v1::Column& column : result.rows.columns()) {
      ASSERT_FALSE(std::isinf(column.values(0)));
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace transect
