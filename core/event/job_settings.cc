#include "core/event/job_settings.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/event/input_error.h"
#include "core/event/setting_checks.h"
#include "core/event/training_settings.h"
#include "core/physics/physics.h"
#include "core/status_macros.h"

namespace transect {
namespace {

using google::protobuf::Value;

constexpr double kLargestGamma = 100;

bool IsOrdinary(double number) { return std::abs(number) < kLargestNumber; }

absl::StatusOr<Instant> ReadInstant(std::string_view key, const Value& value, UnitSystem units) {
  if (units == UnitSystem::kCode) {
    if (value.has_number_value() && IsOrdinary(value.number_value())) return value.number_value();
    return SettingError(key, "in code units times are finite numbers, as in [0.02, 0.25]");
  }
  if (!value.has_string_value()) {
    return SettingError(key,
                        "in physical units times are UTC, as in \"2015-10-16T13:05:38Z\"; if the "
                        "job is dimensionless, set units = \"code\"");
  }
  const absl::StatusOr<Tt2000> time = ParseUtc(value.string_value());
  if (!time.ok()) return SettingError(key, time.status().message());
  return *time;
}

absl::StatusOr<std::optional<Period>> ReadPeriod(
    std::string_view key, const google::protobuf::RepeatedPtrField<Value>& ends, UnitSystem units) {
  if (ends.empty()) return std::nullopt;
  if (ends.size() != 2) {
    return SettingError(key, absl::StrCat("needs two times, [start, end], but has ", ends.size()));
  }
  Period period;
  ASSIGN_OR_RETURN(period.first, ReadInstant(key, ends[0], units));
  ASSIGN_OR_RETURN(period.last, ReadInstant(key, ends[1], units));
  if (period.first < period.last) return period;
  return SettingError(
      key, absl::StrCat("the start, ", FormatInstant(period.first), ", must come before the end, ",
                        FormatInstant(period.last)));
}

absl::StatusOr<std::optional<Vector3>> ReadNormal(const v1::Settings& settings) {
  const auto& normal = settings.normal();
  if (normal.empty()) return std::nullopt;
  if (normal.size() != 3 || !std::ranges::all_of(normal, IsOrdinary)) {
    return SettingError("normal", "needs three finite numbers, as in [1, 0, 0]");
  }
  if (!std::isnormal(std::hypot(normal[0], normal[1], normal[2]))) {
    return SettingError("normal", "is zero; give the direction along which the plasma varies");
  }
  return UnitVector(ToVector3(normal));
}

// Puts a choice in its standard spelling. The first is the default.
absl::Status Standardize(std::string_view key, const std::vector<std::string_view>& choices,
                         std::string& value) {
  ASSIGN_OR_RETURN(const std::size_t index, value.empty() ? 0 : FindChoice(key, value, choices));
  value = choices[index];
  return absl::OkStatus();
}

absl::Status StandardizeChoices(v1::Settings& settings) {
  RETURN_IF_ERROR(Standardize("units", {"physical", "code"}, *settings.mutable_units()));
  RETURN_IF_ERROR(Standardize("geometry", {"planar"}, *settings.mutable_geometry()));
  if (!settings.physics().empty()) {
    std::vector<std::string_view> names;
    for (const Physics& physics : AllPhysics()) names.push_back(physics.name);
    RETURN_IF_ERROR(Standardize("physics", names, *settings.mutable_physics()));
  }
  if (settings.preset().empty()) settings.set_preset("standard");
  RETURN_IF_ERROR(Standardize("preset", PresetNames(), *settings.mutable_preset()));
  if (settings.has_training()) absl::AsciiStrToLower(settings.mutable_training()->mutable_engine());
  return absl::OkStatus();
}

absl::Status CheckScalars(const v1::Settings& settings) {
  if (const auto problem = NameProblem(settings.name())) return SettingError("name", *problem);
  if (std::isnan(settings.gamma()) || settings.gamma() <= 1 || settings.gamma() > kLargestGamma) {
    return SettingError("gamma", absl::StrCat("is ", settings.gamma(), ", but must be above 1 and ",
                                              "at most ", kLargestGamma, "; the default is 5/3"));
  }
  if (settings.steady()) {
    return SettingError("steady", "steady reconstruction is not supported; remove the key");
  }
  if (!settings.axis().empty()) {
    return SettingError("axis", "only planar geometry is supported; give `normal` instead");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<DomainBounds> ReadDomain(const v1::Domain& domain, UnitSystem units) {
  DomainBounds bounds;
  ASSIGN_OR_RETURN(bounds.t, ReadPeriod("domain.t", domain.t(), units));
  const auto& x = domain.x();
  if (x.empty()) return bounds;
  if (x.size() != 2 || !std::ranges::all_of(x, IsOrdinary) || x[0] >= x[1]) {
    return SettingError("domain.x", "needs two finite numbers, [low, high], with low below high");
  }
  bounds.x = Interval{x[0], x[1]};
  return bounds;
}

v1::Domain WriteDomain(const Period& t, const Interval& x) {
  v1::Domain domain;
  for (const Instant& end : {t.first, t.last}) {
    if (const double* number = std::get_if<double>(&end)) {
      domain.add_t()->set_number_value(*number);
    } else {
      domain.add_t()->set_string_value(FormatInstant(end));
    }
  }
  domain.add_x(x.low);
  domain.add_x(x.high);
  return domain;
}

absl::StatusOr<JobSettings> JobSettings::Read(const v1::Settings& settings) {
  JobSettings job;
  job.message = settings;
  if (!settings.has_gamma()) job.message.set_gamma(5.0 / 3);
  RETURN_IF_ERROR(StandardizeChoices(job.message));
  RETURN_IF_ERROR(CheckScalars(job.message));
  RETURN_IF_ERROR(ReadTrainOptions(job.message).status());
  job.units = job.message.units() == "code" ? UnitSystem::kCode : UnitSystem::kPhysical;
  if (const Physics* physics = FindPhysics(job.message.physics())) {
    job.ignores_field = std::ranges::count(physics->fields, "bx", &Field::name) == 0;
  }
  ASSIGN_OR_RETURN(job.normal, ReadNormal(settings));
  ASSIGN_OR_RETURN(job.window, ReadPeriod("window", settings.window(), job.units));
  ASSIGN_OR_RETURN(job.domain, ReadDomain(settings.domain(), job.units));
  return job;
}

bool JobSettings::Withholds(std::string_view spacecraft) const {
  return std::ranges::find(message.withhold(), spacecraft) != message.withhold().end();
}

bool JobSettings::Selects(const TableView& table, int row) const {
  if (window && !window->Contains(table.time(row))) return false;
  return std::ranges::any_of(kVariables, [&](ColumnId variable) {
    return !std::isnan(table.as_written(variable, row)) && Uses(variable);
  });
}

}  // namespace transect
