#include "core/model/grid.h"

#include <cmath>
#include <cstdint>
#include <set>
#include <string>
#include <variant>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "core/event/input_error.h"
#include "core/event/job_settings.h"
#include "core/event/time.h"
#include "core/status_macros.h"

namespace transect {
namespace {

// How far along its axis the value of a given index lies, from 0 to 1.
double Share(std::int64_t index, std::int64_t count) {
  return count == 1 ? 0 : static_cast<double>(index) / static_cast<double>(count - 1);
}

absl::Status ReadNumbers(const v1::GridAxis& axis, double& first, double& last) {
  if (axis.has_first_time() || axis.has_last_time()) {
    return SettingError(axis.name(), "the ends of this axis are numbers, not UTC times");
  }
  if (axis.has_first()) first = axis.first();
  if (axis.has_last()) last = axis.last();
  if (std::abs(first) < kLargestNumber && std::abs(last) < kLargestNumber) return absl::OkStatus();
  return SettingError(axis.name(), "the ends of an axis must be finite numbers, below 9e29");
}

absl::Status ReadTimes(const v1::GridAxis& axis, Period& ends) {
  if (std::holds_alternative<double>(ends.first)) {
    return ReadNumbers(axis, std::get<double>(ends.first), std::get<double>(ends.last));
  }
  if (axis.has_first() || axis.has_last()) {
    return SettingError("t", "in physical units the ends are UTC, as in 2015-10-16T13:05:38Z");
  }
  if (!IsSupportedTime(axis.first_time()) || !IsSupportedTime(axis.last_time())) {
    return SettingError("t", "the ends must be in the years 1950 to 2199");
  }
  if (axis.has_first_time()) ends.first = axis.first_time();
  if (axis.has_last_time()) ends.last = axis.last_time();
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Grid> Grid::Read(const google::protobuf::RepeatedPtrField<v1::GridAxis>& axes,
                                const Box& domain) {
  Grid grid(domain);
  std::set<std::string> seen;
  for (const v1::GridAxis& axis : axes) {
    if (axis.name() != "t" && axis.name() != "x") {
      return SettingError("axes", absl::StrCat("a planar model has no axis ", Quoted(axis.name()),
                                               "; its axes are t and x"));
    }
    if (!seen.insert(axis.name()).second) return SettingError(axis.name(), "is given twice");
    if (axis.count() < 1 || axis.count() > kMaxPoints) {
      return SettingError(axis.name(), absl::StrCat("has ", axis.count(),
                                                    " values, but needs from 1 to ", kMaxPoints));
    }
    if (axis.name() == "t") {
      grid.t_count_ = axis.count();
      RETURN_IF_ERROR(ReadTimes(axis, grid.ends_.t));
    } else {
      grid.x_count_ = axis.count();
      RETURN_IF_ERROR(ReadNumbers(axis, grid.ends_.x.low, grid.ends_.x.high));
    }
  }
  if (grid.size() <= kMaxPoints) return grid;
  return SettingError("axes", absl::StrCat("the grid has ", grid.size(),
                                           " points, but may have at most ", kMaxPoints));
}

Instant Grid::Time(std::int64_t point) const {
  const double share = Share(point / x_count_, t_count_);
  return share == 1 ? ends_.t.last : Later(ends_.t.first, share * ends_.t.duration());
}

double Grid::X(std::int64_t point) const {
  return std::lerp(ends_.x.low, ends_.x.high, Share(point % x_count_, x_count_));
}

}  // namespace transect
