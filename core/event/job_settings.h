#ifndef TRANSECT_CORE_EVENT_JOB_SETTINGS_H_
#define TRANSECT_CORE_EVENT_JOB_SETTINGS_H_

#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/event/instant.h"
#include "core/event/table_view.h"
#include "core/event/vector3.h"
#include "core/train/problem.h"
#include "transect/v1/settings.pb.h"

namespace transect {

// No number in a job may be this large: archives mark missing values with such as -1e31.
inline constexpr double kLargestNumber = 9e29;

// A Domain as numbers. An axis that it leaves empty is nothing here.
struct DomainBounds {
  std::optional<Period> t;
  std::optional<Interval> x;
};

absl::StatusOr<DomainBounds> ReadDomain(const v1::Domain& domain, UnitSystem units);
v1::Domain WriteDomain(const Period& t, const Interval& x);

// A job's settings, checked as far as they can be without its samples.
struct JobSettings {
  // Errors are SettingErrors. Reading the resulting `message` gives the same again.
  static absl::StatusOr<JobSettings> Read(const v1::Settings& settings);

  bool Withholds(std::string_view spacecraft) const;

  // Whether the physics has a use for a measured column. Until one is named, all have.
  bool Uses(ColumnId variable) const { return variable < kBx || !ignores_field; }

  // Whether a row, whose time is valid, is in the window and holds a measurement that is used.
  bool Selects(const TableView& table, int row) const;

  // A position's component along the normal; in code units, its x.
  double Depth(const Vector3& position) const {
    return units == UnitSystem::kCode ? position[0] : Dot(*normal, position);
  }

  // With choices in lower case, and the defaults filled in, but for that of `physics`.
  v1::Settings message;
  UnitSystem units = UnitSystem::kPhysical;
  bool ignores_field = false;
  std::optional<Vector3> normal;  // A unit vector.
  std::optional<Period> window;
  DomainBounds domain;
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_JOB_SETTINGS_H_
