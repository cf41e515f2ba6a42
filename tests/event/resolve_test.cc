#include "core/event/resolve.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/event/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/event/made_up_events.h"

namespace transect {
namespace {

using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

enum FieldIndex { kDensityField = 0, kVelocityField = 1, kPressureField = 4, kMagneticField = 5 };

ResolvedEvent Resolved(const v1::Settings& settings, const std::vector<v1::Series>& series) {
  const absl::StatusOr<ValidatedJob> job = Validate(settings, series);
  ABSL_CHECK_OK(job);
  const absl::StatusOr<ResolvedEvent> event = Resolve(job->settings, series);
  ABSL_CHECK_OK(event);
  return *event;
}

ResolvedEvent InCodeUnits(const std::vector<NamedValues>& columns, const std::string& more = "") {
  return Resolved(MakeSettings("units: 'code' " + more), {MakeSeries("", columns)});
}

// Every number of a problem, with vectors turned to the structure's axes.
std::vector<double> Numbers(const Problem& problem) {
  std::vector<double> numbers = problem.drift;
  for (const Interval& side : problem.region) numbers.insert(numbers.end(), {side.low, side.high});
  numbers.insert(numbers.end(), problem.spacecraft.begin(), problem.spacecraft.end());
  for (const auto& axis : problem.coordinates) {
    numbers.insert(numbers.end(), axis.begin(), axis.end());
  }
  const auto& measured = problem.measurements;
  for (int field = 0; field < measured.size(); ++field) {
    const bool scalar = field == kDensityField || field == kPressureField;
    const int first = field < kMagneticField ? kVelocityField : kMagneticField;
    for (int sample = 0; sample < measured[field].size(); ++sample) {
      double value = scalar ? measured[field][sample] : 0;
      for (int i = 0; i < 3 && !scalar; ++i) {
        if (measured[first + i].empty()) continue;
        value += measured[first + i][sample] * problem.measurement_axes[i][field - first];
      }
      numbers.push_back(value);
    }
  }
  return numbers;
}

void ExpectSameProblem(const Problem& actual, const Problem& expected) {
  EXPECT_EQ(actual.solved, expected.solved);
  const std::vector<double> numbers = Numbers(actual);
  const std::vector<double> wanted = Numbers(expected);
  ASSERT_EQ(numbers.size(), wanted.size());
  for (int i = 0; i < numbers.size(); ++i) ASSERT_NEAR(numbers[i], wanted[i], 2e-6) << i;
}

// Replaces each value of a vector, named by its prefix, with change(value, seconds into the pass).
template <typename Change>
void ChangeVector(std::vector<v1::Series>& series, const std::string& prefix,
                  const Change& change) {
  for (v1::Series& one : series) {
    v1::Table& table = *one.mutable_samples();
    std::array<double*, 3> columns = {};
    for (int i = 0; i < 3; ++i) {
      columns[i] = ColumnOf(table, prefix + "xyz"[i]).mutable_values()->mutable_data();
    }
    for (int row = 0; row < table.times_size(); ++row) {
      const Vector3 changed = change(Vector3{columns[0][row], columns[1][row], columns[2][row]},
                                     Elapsed(*ParseUtc(kStartOfPass), table.times(row)));
      for (int i = 0; i < 3; ++i) columns[i][row] = changed[i];
    }
  }
}

class Invariance : public testing::TestWithParam<int> {
 protected:
  double Uniform(double size) { return std::uniform_real_distribution(-size, size)(random); }
  Vector3 AnyVector(double size) { return {Uniform(size), Uniform(size), Uniform(size)}; }

  void SetUp() override {
    for (v1::Series& one : series) {
      for (v1::Column& column : *one.mutable_samples()->mutable_columns()) {
        for (double& value : *column.mutable_values()) value += Uniform(0.5);
      }
    }
    before = Resolved(settings, series).problem;
  }

  void ExpectUnchanged() { ExpectSameProblem(Resolved(settings, series).problem, before); }

  std::mt19937 random = std::mt19937(GetParam());
  v1::Settings settings = AlfvenWaveSettings();
  std::vector<v1::Series> series = AlfvenWavePasses();
  Problem before;
};

TEST_P(Invariance, ToUnits) {
  const std::vector<std::tuple<std::string, std::string, double>> changes = {
      {"x", "Re", 1 / 6371.2}, {"y", "m", 1e3},   {"n", "m^-3", 1e6},
      {"vz", "m/s", 1e3},      {"bx", "T", 1e-9}, {"T", "K", 11604.51812}};
  for (const auto& [name, unit, factor] : changes) {
    v1::Column& column = ColumnOf(*series[random() % 3].mutable_samples(), name);
    column.set_unit(unit);
    for (double& value : *column.mutable_values()) value *= factor;
  }
  ExpectUnchanged();
}

TEST_P(Invariance, ToOrigin) {
  const Vector3 shift = AnyVector(1.5e8);
  ChangeVector(series, "", [&](const Vector3& r, double) { return Along(shift, 1, r); });
  const double delay = Uniform(1e9);
  for (v1::Series& one : series) {
    for (Tt2000& time : *one.mutable_samples()->mutable_times()) time = AddSeconds(time, delay);
  }
  ExpectUnchanged();
}

TEST_P(Invariance, ToAMovingFrame) {
  const Vector3 boost = AnyVector(2000);
  ChangeVector(series, "", [&](const Vector3& r, double t) { return Along(boost, t, r); });
  ChangeVector(series, "v", [&](const Vector3& v, double) { return Along(boost, 1, v); });
  ExpectUnchanged();
}

TEST_P(Invariance, ToRotation) {
  const Vector3 first = UnitVector(AnyVector(1));
  const Vector3 second = UnitVector(Cross(first, AnyVector(1)));
  const auto rotate = [&](const Vector3& a, double) {
    return Vector3{Dot(first, a), Dot(second, a), Dot(Cross(first, second), a)};
  };
  for (const char* prefix : {"", "v", "b"}) ChangeVector(series, prefix, rotate);
  for (int i = 0; i < 3; ++i) settings.set_normal(i, 3 * rotate(kWaveNormal, 0)[i]);
  ExpectUnchanged();
}

TEST_P(Invariance, ToOrderAndToSplittingByRowsAndColumns) {
  std::vector<v1::Series> pieces;
  for (const v1::Series& whole : series) {
    for (int row = 0; row < whole.samples().times_size(); ++row) {
      std::array<v1::Series, 2> halves;
      for (const v1::Column& column : whole.samples().columns()) {
        const int chosen = static_cast<int>(random() % 2);
        for (int half = 0; half < 2; ++half) {
          if (half != chosen && !FindColumn(column.name())->is_coordinate()) continue;
          v1::Column& cell = *halves[half].mutable_samples()->add_columns();
          cell.set_name(column.name());
          cell.add_values(column.values(row));
        }
      }
      for (v1::Series& half : halves) {
        half.set_spacecraft(whole.spacecraft());
        half.mutable_samples()->add_times(whole.samples().times(row));
        pieces.push_back(half);
      }
    }
  }
  std::ranges::shuffle(pieces, random);
  series = pieces;
  ExpectUnchanged();
}

TEST_P(Invariance, ToTheChoiceOfCodeUnits) {
  const auto tube = [](double length, double time, double density, double shift) {
    const double v = length / time;
    const double b = v * std::sqrt(density);
    return InCodeUnits({{"t", {shift * time, (shift + 0.1) * time, (shift + 0.3) * time}},
                        {"x", {shift * length, (shift + 1) * length, (shift + 0.4) * length}},
                        {"rho", {density, 0.2 * density, 0.5 * density}},
                        {"vx", {0, 0.7 * v, 2 * v}},
                        {"p", {b * b, 0.1 * b * b, 0.3 * b * b}},
                        {"by", {b, -b, 0}}})
        .problem;
  };
  ExpectSameProblem(tube(std::pow(10, Uniform(4)), std::pow(10, Uniform(4)),
                         std::pow(10, Uniform(9)), Uniform(1000)),
                    tube(1, 1, 1, 0));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Invariance, testing::Range(0, 4));

TEST(Resolve, ScalesPhysicalUnitsSoThatTheWaveSpeedsAreTheFormularys) {
  const ResolvedEvent event = Resolved(AlfvenWaveSettings(), AlfvenWavePasses());
  const auto& fields = event.problem.measurements;
  const double density = fields[kDensityField][0];
  const double field = std::hypot(fields[5][0], fields[6][0], fields[7][0]);
  // NRL Plasma Formulary: 21.8 B / sqrt(n) and 9.79 sqrt(T) km/s, in nT, cm^-3 and eV.
  EXPECT_NEAR(event.scales.speed() * field / std::sqrt(density), 21.8 * 10 / 2, 0.1);
  EXPECT_NEAR(event.scales.speed() * std::sqrt(fields[kPressureField][0] / density),
              9.79 * std::sqrt(50), 0.05);
}

TEST(Resolve, DescribesAPhysicalEventInTheFrameOfTheFlow) {
  const ResolvedEvent event = Resolved(AlfvenWaveSettings(), AlfvenWavePasses());
  const v1::Geometry& geometry = event.info.geometry();
  EXPECT_EQ(geometry.epoch(), "2017-01-01T00:00:03.750Z");
  EXPECT_NEAR(geometry.origin(0), (60000 + 60300 + 59800) / 3.0 + 1.2 * 14.75, 1e-6);
  for (int i = 0; i < 3; ++i) {
    EXPECT_NEAR(geometry.velocity(i), kWaveNormal[i] * Dot(kWaveNormal, kWaveFlow), 1e-9);
  }
  EXPECT_NEAR(Dot(ToVector3(geometry.tangent()), kWaveNormal), 0, 1e-12);
  EXPECT_EQ(event.info.domain().t(0).string_value(), "2016-12-31T23:59:47.050Z");
  EXPECT_EQ(event.info.frame(), "GSE");
  EXPECT_THAT(event.info.variables(),
              ElementsAre("n", "vx", "vy", "vz", "p", "T", "bx", "by", "bz"));
  EXPECT_TRUE(event.info.warnings().empty());
  const auto [low, high] = std::ranges::minmax(event.problem.coordinates[1]);
  EXPECT_NEAR(low, -0.5 / 1.2, 1e-6);
  EXPECT_NEAR(high, 0.5 / 1.2, 1e-6);
}

TEST(Resolve, TurnsItsYAxisToTheGreatestVarianceOfTheField) {
  const ResolvedEvent event = InCodeUnits({{"t", {0, 1, 2}},
                                           {"x", {0, 1, 2}},
                                           {"bx", {4, 0, -4}},
                                           {"by", {9, 1, 5}},
                                           {"bz", {2, 5, 8}}},
                                          "normal: [0, 2, 0]");
  EXPECT_THAT(event.info.geometry().tangent(),
              ElementsAre(DoubleNear(0.8, 1e-9), DoubleNear(0, 1e-9), DoubleNear(-0.6, 1e-9)));
}

TEST(Resolve, TurnsItsYAxisToTheFirstSampleOfACircularWave) {
  const ResolvedEvent event = InCodeUnits({{"t", {0, 1, 2, 3}},
                                           {"x", {0, 1, 2, 3}},
                                           {"by", {0.6, 0.8, -0.6, -0.8}},
                                           {"bz", {-0.8, 0.6, 0.8, -0.6}}},
                                          "normal: [1, 0, 0]");
  EXPECT_THAT(event.info.geometry().tangent(),
              ElementsAre(0, DoubleNear(0.6, 1e-9), DoubleNear(-0.8, 1e-9)));
}

TEST(Resolve, AveragesRepeatedValuesAndSaysSo) {
  const ResolvedEvent event = InCodeUnits({{"t", {1, 0, 1}}, {"x", {1, 0, 1}}, {"p", {2, 1, 4}}});
  const std::vector<float>& pressure = event.problem.measurements[kPressureField];
  ASSERT_EQ(pressure.size(), 2);
  EXPECT_NEAR(pressure[1] / pressure[0], 3, 1e-6);
  EXPECT_THAT(event.info.warnings(), Contains(HasSubstr("same time and place: 1")));
}

TEST(Resolve, InterpolatesDensityToTemperaturesButNotFar) {
  const std::vector<double> zeros = {0, 0};
  const ResolvedEvent event = Resolved(
      AlfvenWaveSettings(),
      {MakeSeries("a", {{"x", zeros}, {"y", zeros}, {"z", zeros}, {"n", {2, 6}}}, {0, 4}),
       MakeSeries("a", {{"x", zeros}, {"y", zeros}, {"z", zeros}, {"T", {1000, 1000}}}, {1, 99}),
       MakeSeries("b", {{"x", zeros}, {"y", zeros}, {"z", zeros}, {"n", {50, 50}}}, {1, 99})});
  const std::vector<float>& pressure = event.problem.measurements[kPressureField];
  EXPECT_NEAR(pressure[1] * event.scales.pressure(), 3 * 0.16021766, 1e-6);
  EXPECT_EQ(std::ranges::count_if(pressure, [](float p) { return !std::isnan(p); }), 1);
  EXPECT_THAT(event.info.warnings(),
              Contains(HasSubstr("for want of a density near their time: 1")));
}

TEST(Resolve, SolvesAndReportsOnlyWhatTheDataDetermine) {
  const std::vector<NamedValues> columns = {
      {"t", {0, 1}}, {"x", {0, 1}}, {"rho", {1, 2}}, {"by", {1, 0}}};
  const ResolvedEvent event = InCodeUnits(columns);
  EXPECT_THAT(event.problem.solved, ElementsAre(true, true, true, false, true, true, true, false));
  EXPECT_THAT(event.info.variables(), ElementsAre("rho", "by"));
  EXPECT_THAT(event.info.warnings(), ElementsAre(HasSubstr("not reported: vx, vy, vz, p, bx, bz"),
                                                 HasSubstr("no velocity was measured")));
  EXPECT_EQ(InCodeUnits(columns, "normal: [1, 0, 0]").problem.solved, event.problem.solved);
  const ResolvedEvent gas = InCodeUnits(columns, "physics: 'euler'");
  EXPECT_THAT(gas.problem.solved, ElementsAre(true, true, false, false, true));
  EXPECT_THAT(gas.info.warnings(), Contains(HasSubstr("magnetic field is not used")));
}

TEST(Resolve, GivesASpacecraftAtRestTheWidthThatFlowsPast) {
  const ResolvedEvent event =
      InCodeUnits({{"t", {0, 1}}, {"x", {3, 3}}, {"rho", {1, 2}}, {"vx", {4, 4}}, {"p", {1, 1}}});
  EXPECT_THAT(event.info.domain().x(), ElementsAre(DoubleNear(0.6, 1e-9), DoubleNear(5.4, 1e-9)));
  const Problem& problem = event.problem;
  for (int sample = 0; sample < 2; ++sample) {  // It stays in the middle of the drifting box.
    EXPECT_NEAR(problem.coordinates[1][sample], problem.drift[1] * problem.coordinates[0][sample],
                1e-6);
  }
  EXPECT_NEAR(problem.drift[1] * event.scales.speed(), -4, 1e-9);
}

TEST(Resolve, CoversSamplesOutsideTheDomainAndWithheldTracks) {
  const ResolvedEvent narrow =
      InCodeUnits({{"t", {0, 1}}, {"x", {0, 1}}, {"p", {1, 2}}}, "domain { x: [2, 4] }");
  EXPECT_EQ(narrow.scales.length(), 4);
  EXPECT_THAT(narrow.info.domain().x(), ElementsAre(2, 4));
  EXPECT_THAT(narrow.info.warnings(), Contains("no sample lies within domain.x"));

  const ResolvedEvent all = Resolved(AlfvenWaveSettings(), AlfvenWavePasses());
  const ResolvedEvent two = Resolved(AlfvenWaveSettings("withhold: 'c'"), AlfvenWavePasses());
  EXPECT_THAT(two.info.spacecraft(), ElementsAre("a", "b"));
  EXPECT_EQ(two.problem.spacecraft.size(), 120);
  EXPECT_NEAR(two.scales.length(), all.scales.length(), 1e-6);
}

TEST(Resolve, KeepsNoiseBelowZeroAndShrugsOffASpike) {
  std::vector<NamedValues> columns = {{"t", {}}, {"x", {}}, {"rho", {}}, {"p", {}}};
  for (int row = 0; row < 200; ++row) {
    columns[0].second.push_back(row);
    for (int i = 1; i < 4; ++i) columns[i].second.push_back(1);
  }
  const v1::Scales clean = InCodeUnits(columns).scales;
  columns[2].second[7] = -0.5;
  columns[3].second[9] = 1e6;
  const ResolvedEvent noisy = InCodeUnits(columns);
  EXPECT_NEAR(noisy.problem.measurements[kDensityField][7] * noisy.scales.density(), -0.5, 1e-6);
  EXPECT_NEAR(noisy.scales.speed() / clean.speed(), 1, 0.01);
}

TEST(Resolve, AVelocitySpikeDoesNotMoveTheFrame) {
  std::vector<NamedValues> columns = {{"t", {}}, {"x", {}}, {"vx", {}}};
  for (int row = 0; row < 200; ++row) {
    for (int i = 0; i < 2; ++i) columns[i].second.push_back(row);
    columns[2].second.push_back(row == 50 ? 1e5 : 3 + row % 2);
  }
  const v1::Scales scales = InCodeUnits(columns).scales;
  EXPECT_NEAR(scales.flow(0), 3.5, 0.01);
  EXPECT_LT(scales.speed(), 1);
}

TEST(Resolve, ThePapersPresetLeavesCodeUnitsAlone) {
  const std::vector series = {MakeSeries("a", {{"t", {1, 2}}, {"x", {5, 9}}, {"vx", {30, 40}}})};
  const Problem problem =
      Resolve(MakeSettings("units: 'code' physics: 'euler' preset: 'paper'"), series)
          .value()
          .problem;
  EXPECT_EQ(problem.coordinates, (std::vector<std::vector<float>>{{1, 2}, {5, 9}}));
  EXPECT_EQ(problem.measurements[1], (std::vector<float>{30, 40}));
}

TEST(Resolve, GivesFiniteNumbersForDegenerateEvents) {
  const std::vector<std::vector<NamedValues>> places = {{{"t", {0, 1}}, {"x", {5, 5}}},
                                                        {{"t", {2, 2}}, {"x", {0, 1}}},
                                                        {{"t", {0, 1}}, {"x", {0, 1}}}};
  const std::vector<NamedValues> variables = {{"rho", {1, 1}}, {"vx", {0, 0}},  {"vx", {0.1, 0.1}},
                                              {"p", {0, 0}},   {"p", {-1, -2}}, {"bz", {3, 3}}};
  for (std::vector<NamedValues> columns : places) {
    columns.emplace_back();
    for (const NamedValues& variable : variables) {
      columns.back() = variable;
      const Problem problem = InCodeUnits(columns, "normal: [1, 1, 0]").problem;
      for (const Interval& side : problem.region) EXPECT_GT(side.length(), 0.01) << variable.first;
      for (const double number : Numbers(problem)) {
        EXPECT_LT(std::abs(number), 100) << variable.first;
      }
    }
  }
}

}  // namespace
}  // namespace transect
