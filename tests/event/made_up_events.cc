#include "tests/event/made_up_events.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "core/event/time.h"
#include "core/status_macros.h"
#include "google/protobuf/text_format.h"

namespace transect {

v1::Settings MakeSettings(std::string_view text) {
  v1::Settings settings;
  ABSL_CHECK(google::protobuf::TextFormat::ParseFromString(text, &settings)) << text;
  return settings;
}

v1::Series MakeSeries(std::string_view spacecraft, const std::vector<NamedValues>& columns,
                      const std::vector<double>& seconds) {
  v1::Series series;
  series.set_spacecraft(spacecraft);
  const Tt2000 start = *ParseUtc(kStartOfPass);
  for (const double second : seconds) {
    series.mutable_samples()->add_times(AddSeconds(start, second));
  }
  for (const auto& [heading, values] : columns) {
    v1::Column& column = *series.mutable_samples()->add_columns();
    const std::size_t space = heading.find(' ');
    column.set_name(heading.substr(0, space));
    if (space != std::string::npos) column.set_unit(heading.substr(space + 1));
    column.mutable_values()->Assign(values.begin(), values.end());
  }
  return series;
}

v1::Column& ColumnOf(v1::Table& table, std::string_view name) {
  const auto column = std::ranges::find(*table.mutable_columns(), name, &v1::Column::name);
  ABSL_CHECK(column != table.mutable_columns()->end()) << name;
  return *column;
}

absl::StatusOr<ValidatedJob> Validate(const v1::Settings& settings,
                                      std::span<const v1::Series> series) {
  ASSIGN_OR_RETURN(Validator validator, Validator::Create(settings));
  for (const v1::Series& one : series) RETURN_IF_ERROR(validator.Add(one));
  return validator.Finish();
}

v1::Series AlfvenWavePass(std::string_view spacecraft, const Vector3& start, int rows) {
  constexpr double kDensity = 4;
  constexpr double kNormalField = 6;
  constexpr double kSpeedPerField = 21.812 / 2;  // The Alfven speed of 1 nT at 4 cm^-3.
  constexpr Vector3 kAcross = {3.0 / 7, 6.0 / 7, 2.0 / 7};
  std::vector<NamedValues> columns;
  for (const char* name : {"x", "y", "z", "vx", "vy", "vz", "bx", "by", "bz", "n", "T"}) {
    columns.emplace_back(name, std::vector<double>());
  }
  std::vector<double> seconds;
  for (int row = 0; row < rows; ++row) {
    const double t = seconds.emplace_back(30.0 * row / rows);
    const Vector3 position = Along({0.6, 0, -0.8}, 2 * t, start);
    const double speed = Dot(kWaveNormal, kWaveFlow) + kSpeedPerField * kNormalField;
    const double angle = std::tanh((Dot(kWaveNormal, position) - speed * (t - 15)) / 800);
    const Vector3 wave = Along(kAcross, 8 * std::cos(angle),
                               Along(Cross(kWaveNormal, kAcross), 8 * std::sin(angle)));
    for (int i = 0; i < 3; ++i) {
      columns[i].second.push_back(position[i]);
      columns[3 + i].second.push_back(kWaveFlow[i] - kSpeedPerField * wave[i]);
      columns[6 + i].second.push_back(kNormalField * kWaveNormal[i] + wave[i]);
    }
    columns[9].second.push_back(kDensity);
    columns[10].second.push_back(50);
  }
  return MakeSeries(spacecraft, columns, seconds);
}

std::vector<v1::Series> AlfvenWavePasses() {
  return {AlfvenWavePass("a", {60000, 40000, -500}), AlfvenWavePass("b", {60300, 40000, 0}),
          AlfvenWavePass("c", {59800, 40400, -900})};
}

v1::Settings AlfvenWaveSettings(std::string_view more) {
  return MakeSettings(absl::StrCat("normal: [2, -3, 6] ", more));
}

}  // namespace transect
