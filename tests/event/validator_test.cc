#include "core/event/validator.h"

#include <cmath>
#include <limits>
#include <random>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/event/columns.h"
#include "core/event/input_error.h"
#include "core/event/training_settings.h"
#include "core/event/units.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/event/made_up_events.h"

namespace transect {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kCode = "units: 'code' ";

// Three rows in code units, with more columns.
v1::Series Tube(std::vector<NamedValues> columns = {{"rho", {1, 0.5, 0.1}}}) {
  columns.insert(columns.begin(), {{"t", {0, 0.1, 0.2}}, {"x", {0, 0.5, 1}}});
  return MakeSeries("sc1", columns);
}

// Expects a refusal whose message, which starts with the place, has both texts.
void ExpectRefusal(const v1::Settings& settings, const std::vector<v1::Series>& series,
                   const std::string& place, const std::string& advice) {
  const absl::Status status = Validate(settings, series).status();
  EXPECT_TRUE(FindInputError(status).has_value()) << status << "; expected " << advice;
  EXPECT_TRUE(status.message().starts_with(place)) << status.message() << "; expected " << place;
  EXPECT_THAT(status.message(), HasSubstr(advice));
}

void ExpectRefusal(std::string_view settings, const std::vector<v1::Series>& series,
                   const std::string& place, const std::string& advice) {
  ExpectRefusal(MakeSettings(settings), series, place, advice);
}

TEST(Validator, FreezesTheDefaultsAndCountsTheRowsUsed) {
  const std::vector series = {Tube({{"RHO", {1, NAN, -0.1}}, {"p", {0, NAN, -1}}})};
  const absl::StatusOr<ValidatedJob> job = Validate(MakeSettings("units: 'Code'"), series);
  ASSERT_TRUE(job.ok()) << job.status();
  EXPECT_EQ(job->samples, 2);
  EXPECT_EQ(job->settings.physics(), "euler");
  EXPECT_EQ(job->settings.gamma(), 5.0 / 3);
  EXPECT_EQ(job->settings.units(), "code");
  EXPECT_EQ(job->settings.geometry(), "planar");
  EXPECT_EQ(job->settings.preset(), "standard");
  EXPECT_EQ(Validate(job->settings, series)->settings.SerializeAsString(),
            job->settings.SerializeAsString());
}

TEST(Validator, CountsNeitherWithheldRowsNorThoseOutsideTheWindow) {
  const absl::StatusOr<ValidatedJob> job =
      Validate(AlfvenWaveSettings("withhold: 'b' window { string_value: '2016-12-31 23:59:59' } "
                                  "window { string_value: '2017-01-01' }"),
               AlfvenWavePasses());
  ASSERT_TRUE(job.ok()) << job.status();
  EXPECT_EQ(job->settings.physics(), "mhd");
  EXPECT_EQ(job->samples, 2 * 5);  // Two seconds, with the leap second, and both ends.
}

TEST(Validator, RefusesBadSettingsByKey) {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases = {
      {"gamma: -1", "gamma", "above 1"},
      {"gamma: 1", "gamma", "above 1"},
      {"gamma: nan", "gamma", "above 1"},
      {"physics: 'kinetic'", "physics", "euler, mhd"},
      {"physics: 'mhd'", "physics", "bx, by and bz"},
      {"preset: 'fast'", "preset", "quick"},
      {"geometry: '2d'", "geometry", "use planar"},
      {"steady: true", "steady", "not supported"},
      {"axis: [0, 0, 1]", "axis", "only planar"},
      {"normal: [0, 0, 0]", "normal", "is zero"},
      {"normal: [1, 0]", "normal", "three finite numbers"},
      {"normal: [1, 0, inf]", "normal", "three finite numbers"},
      {"name: 'a\\nb'", "name", "control character"},
      {"name: 'a\\u009bb'", "name", "control character"},
      {"withhold: 'sc9'", "withhold", "the samples have \"sc1\""},
      {"withhold: 'sc1'", "withhold", "keep at least one"},
      {"window { number_value: 1 }", "window", "needs two times"},
      {"window { number_value: 1 } window { number_value: 2 }", "window", "from 0 to 0.2"},
      {"domain { t { number_value: 1 } t { number_value: 1 } }", "domain.t", "before the end"},
      {"domain { t { string_value: '0' } t { number_value: 1 } }", "domain.t", "numbers"},
      {"domain { x: [1, 0] }", "domain.x", "low below high"},
      {"domain { x: [0, nan] }", "domain.x", "finite"},
      {"training { members: 0 }", "training.members", "from 1 to 64"},
      {"training { steps: 2000000000 }", "training.steps", "from 1 to"},
      {"training { points: -1 }", "training.points", "from 1 to"},
      {"training { width: 100000 }", "training.width", "from 1 to"},
      {"training { depth: 0 }", "training.depth", "from 1 to"},
      {"training { threads: 0 }", "training.threads", "from 1 to"},
      {"training { physics_weight: nan }", "training.physics_weight", "from 0 to"},
      {"training { learning_rate: 0 }", "training.learning_rate", "must be from"},
      {"training { engine: 'gpu' }", "training.engine", "cpu, torch"},
      {"training { optimizer: 'sgd' }", "training.optimizer", "soap, adam"},
      {"training { activation: 'relu' }", "training.activation", "trainable_tanh"},
      {"training { architecture: 'conv' }", "training.architecture", "gated, plain"},
  };
  for (const auto& [setting, key, advice] : cases) {
    ExpectRefusal(absl::StrCat(kCode, setting), {Tube()}, key + ": ", advice);
  }
}

TEST(Validator, RefusesBadTablesBySeriesRowAndColumn) {
  const auto expect = [](const v1::Series& bad, const std::string& place, const char* advice) {
    ExpectRefusal(kCode, {Tube(), bad}, "series 1, " + place, advice);
  };
  expect(MakeSeries("", {{"t", {0}}, {"rho", {1}}}), "column \"x\"", "missing");
  expect(MakeSeries("", {{"x", {0}}, {"rho", {1}}}), "column \"t\"", "missing");
  expect(Tube({{"density", {1, 1, 1}}}), "column \"density\"", "name it n (rho in code units)");
  expect(Tube({{"p", {1, 1, 1}}, {"P", {1, 1, 1}}}), "column \"p\"", "twice");
  expect(Tube({{"p", {1, 1}}}), "column \"p\"", "2 values for 3 rows");
  expect(Tube({{"p nPa", {1, 1, 1}}}), "column \"p\"", "code units have none");
  expect(Tube({{"y", {1, 1, 1}}}), "column \"y\"", "only planar");
  expect(Tube({{"p", {1, INFINITY, 1}}}), "row 1, column \"p\"", "not a finite number");
  expect(Tube({{"p", {1, 1, -1e31}}}), "row 2, column \"p\"", "fill value");
  expect(MakeSeries("", {{"t", {0, 1}}, {"x", {0, NAN}}, {"p", {1, 1}}}), "row 1, column \"x\"",
         "is empty");
  expect(MakeSeries("a\tb", {{"t", {0}}, {"x", {0}}}), "row 0, column \"spacecraft\"", "control");
}

TEST(Validator, SaysWhenTheUnitsSettingIsWrong) {
  ExpectRefusal("", {Tube()}, "series 0, column \"t\"", "set units = \"code\"");
  ExpectRefusal("domain { t { number_value: 0 } t { number_value: 1 } }", {Tube()}, "domain.t",
                "set units = \"code\"");
  ExpectRefusal(kCode, AlfvenWavePasses(), "series 0, column \"t\"", "remove units = \"code\"");
}

TEST(Validator, RefusesBadPhysicalJobs) {
  std::vector<v1::Series> passes = AlfvenWavePasses();
  ExpectRefusal("", passes, "normal: ", "normal = [1, 0, 0]");
  ExpectRefusal(AlfvenWaveSettings("window { string_value: '2020-01-01' } "
                                   "window { string_value: '2020-01-02' }"),
                passes, "window: ", "from 2016-12-31T23:59:50Z to 2017-01-01T00:00:18.500Z");
  passes[1].set_frame("gse");
  passes[2].set_frame("GSM");
  ExpectRefusal(AlfvenWaveSettings(), passes, "series 2: ", "one frame");
  ColumnOf(*passes[1].mutable_samples(), "bx").set_unit("km");
  ExpectRefusal(AlfvenWaveSettings(), passes, "series 1, column \"bx\"", "use nT");
  passes[0].mutable_samples()->set_times(7, std::numeric_limits<Tt2000>::min());
  ExpectRefusal(AlfvenWaveSettings(), passes, "series 0, row 7, column \"t\"", "fill value");
}

TEST(Validator, RefusesJobsWithNothingToFit) {
  ExpectRefusal(kCode, {}, "no samples", "no rows");
  ExpectRefusal(kCode, {MakeSeries("", {{"t", {}}, {"x", {}}})}, "no samples", "no rows");
  ExpectRefusal(kCode, {Tube({{"rho", {NAN, NAN, NAN}}})}, "no samples", "no row has");
  ExpectRefusal("units: 'code' physics: 'euler'", {Tube({{"bx", {1, 1, 1}}})}, "no samples",
                "this physics");
  ExpectRefusal(kCode, {Tube({{"rho", {NAN, 1, NAN}}})}, "all samples", "one time and place");
  ExpectRefusal(kCode, {Tube({{"rho", {-1, 0, 0.5}}})}, "column \"rho\"", "mean density");
}

TEST(Validator, RefusesATemperatureAlone) {
  const v1::Series series =
      MakeSeries("a", {{"x", {0, 1}}, {"y", {0, 0}}, {"z", {0, 0}}, {"T", {5, 6}}}, {0, 1});
  ExpectRefusal("normal: [1, 0, 0]", {series}, "", "add the density");
}

TEST(Validator, TakesNinesForAFillValueOnlyWhereTheyStandOut) {
  const auto tube = [](const std::vector<double>& values) { return Tube({{"vx", values}}); };
  ExpectRefusal(kCode, {tube({-400, -420, -410}), tube({-400, 999.9F, -410})},
                "series 1, row 1, column \"vx\"", "999.9 looks like a fill value");
  ExpectRefusal(kCode, {tube({3000, -999, 2000})}, "series 0, row 1", "fill value");
  EXPECT_TRUE(Validate(MakeSettings(kCode), std::vector{tube({990, 999.9, 995})}).ok());
  EXPECT_TRUE(Validate(MakeSettings(kCode), std::vector{tube({1, 1e6, 1})}).ok());
}

TEST(Validator, IgnoresFillValuesThatWouldNotBeFitted) {
  const std::vector series = {Tube({{"p", {1, 1, -1e31}}, {"bx", {-1e31, 1, 1}}})};
  EXPECT_TRUE(Validate(MakeSettings("units: 'code' physics: 'euler' window { number_value: 0 } "
                                    "window { number_value: 0.1 }"),
                       series)
                  .ok());
}

TEST(Validator, RefusesTooManySpacecraft) {
  std::vector series(Validator::kMaxSpacecraft + 1, Tube());
  for (int i = 0; i < series.size(); ++i) series[i].set_spacecraft(absl::StrCat(i));
  ExpectRefusal(kCode, series, "series 1000", "at most 1000 spacecraft");
}

TEST(TrainingSettings, OverrideThePreset) {
  const absl::StatusOr<TrainOptions> options = ReadTrainOptions(MakeSettings(
      "preset: 'quick' physics: 'mhd' seed: 9 training { members: 3 steps: 7 points: 5 width: 20 "
      "depth: 2 physics_weight: 0 learning_rate: 0.5 optimizer: 'Adam' architecture: 'plain' "
      "activation: 'tanh' viscosity: 0.25 equation_form: 'primitive' polish_steps: 4 }"));
  ASSERT_TRUE(options.ok()) << options.status();
  EXPECT_EQ(std::tuple(options->seed, options->members, options->steps, options->points,
                       options->architecture.width, options->architecture.depth),
            std::tuple(9U, 3, 7, 5, 20, 2));
  EXPECT_EQ(options->physics_weight, 0);
  EXPECT_EQ(options->learning_rate, 0.5);
  EXPECT_EQ(options->viscosity, 0.25);
  EXPECT_EQ(options->equation_form, EquationForm::kPrimitive);
  EXPECT_EQ(options->polish_steps, 4);
  EXPECT_EQ(options->optimizer, TrainOptions::Optimizer::kAdam);
  EXPECT_EQ(options->architecture.kind, Architecture::Kind::kPlain);
  EXPECT_EQ(options->architecture.activation, Architecture::Activation::kTanh);
}

TEST(Columns, IgnoreLetterCaseExceptForT) {
  EXPECT_EQ(FindColumn("Bx")->id, kBx);
  EXPECT_EQ(FindColumn("t")->id, kT);
  EXPECT_EQ(FindColumn("T")->id, kTemperature);
  EXPECT_EQ(FindColumn("b"), nullptr);
  EXPECT_THAT(UnknownColumnAdvice("B_x_gse"), HasSubstr("name it bx"));
  EXPECT_THAT(UnknownColumnAdvice("Time"), HasSubstr("name it t;"));
  EXPECT_TRUE(UnknownColumnAdvice("phi").starts_with("the known columns"));
}

TEST(Units, ConvertToTheDefaults) {
  const std::vector<std::tuple<ColumnId, std::string, double>> cases = {
      {kX, "m", 1e-3},
      {kX, "RE", 6371.2},
      {kX, "AU", 149597870.7},
      {kN, "cm^{-3}", 1},
      {kN, "#/cc", 1},
      {kN, "cm-3", 1},
      {kN, "1/cm^3", 1},
      {kN, "m^-3", 1e-6},
      {kN, "cm⁻³", 1},
      {kVx, "m s^-1", 1e-3},
      {kVx, " km/sec ", 1},
      {kP, "Pa", 1e9},
      {kP, "dyn/cm^2", 1e8},
      {kP, "eV/cm^3", 1.602177e-4},
      {kTemperature, "keV", 1e3},
      {kTemperature, "K", 8.617333e-5},
      {kTemperature, "MK", 86.17333},
      {kBx, "nt", 1},
      {kBx, "T", 1e9},
      {kBx, "G", 1e5},
      {kBx, "µT", 1e3},
      {kBx, "gamma", 1}};
  for (const auto& [column, unit, factor] : cases) {
    EXPECT_NEAR(FactorToDefaultUnit(kColumns[column], unit).value_or(0) / factor, 1, 1e-6) << unit;
  }
}

TEST(Units, RefuseWhatUdunitsWouldMisread) {
  const std::vector<std::pair<ColumnId, std::string>> cases = {
      {kBx, "nT (1min)"}, {kP, "mb"},    {kVx, "s/km"},     {kN, "cm^3"}, {kTemperature, "degC"},
      {kX, "km @ 5"},     {kX, "-1 km"}, {kX, "furlongs?"}, {kX, "k\nm"}, {kBx, "lg(re 1 nT)"}};
  for (const auto& [column, unit] : cases) {
    EXPECT_TRUE(FindInputError(FactorToDefaultUnit(kColumns[column], unit).status())) << unit;
  }
}

TEST(Units, MutatedTextGivesAPositiveFactorOrARefusal) {
  const std::string alphabet = "kms019^-/*.(){}@ e\xb5";
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 20'000; ++i) {
    std::string unit = "1e3 m s^-1";
    for (int edit = 0; edit <= i % 3; ++edit) {
      unit.replace(random() % unit.size(), random() % 3, random() % 3,
                   alphabet[random() % alphabet.size()]);
    }
    const absl::StatusOr<double> factor = FactorToDefaultUnit(kColumns[kVx], unit);
    ASSERT_TRUE(factor.ok() ? std::isfinite(*factor) && *factor > 0
                            : FindInputError(factor.status()).has_value())
        << unit;
  }
}

}  // namespace
}  // namespace transect
