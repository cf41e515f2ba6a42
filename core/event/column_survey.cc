#include "core/event/column_survey.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "absl/strings/str_format.h"
#include "core/event/input_error.h"
#include "core/event/job_settings.h"

namespace transect {
namespace {

// In the default units. It is far above any plasma's values, and below the fill value 1e20.
constexpr double kLargestPhysicalValue = 1e18;

// How far beyond the other values a run of nines must lie.
constexpr double kClearance = 1.2;

// Compared as floats, since many archives store them so.
bool IsRunOfNines(double value) {
  constexpr std::array kNines = {99.99F,    999.F,    999.9F,    999.99F,  999.999F,
                                 9999.F,    9999.9F,  9999.99F,  99999.F,  99999.9F,
                                 99999.99F, 999999.F, 999999.9F, 9999999.F};
  const double size = std::abs(value);
  return size > 99 && size < 1e7 &&
         std::ranges::find(kNines, static_cast<float>(size)) != kNines.end();
}

}  // namespace

ColumnSurvey::ColumnSurvey(ColumnId column, UnitSystem units)
    : column_(column),
      largest_allowed_(units == UnitSystem::kCode ? kLargestNumber : kLargestPhysicalValue) {}

absl::Status ColumnSurvey::Add(const TableView& table, std::int64_t series, int row) {
  const double as_written = table.as_written(column_, row);
  if (std::isnan(as_written)) return absl::OkStatus();
  const double value = table.value(column_, row);
  if (std::abs(value) >= largest_allowed_) return FillError(as_written, row);
  ++count_;
  sum_ += value;
  if (column_ == kT || !IsRunOfNines(as_written)) {
    lowest_ = std::min(lowest_, value);
    highest_ = std::max(highest_, value);
  } else if (value < lowest_nines_.value) {
    lowest_nines_ = {value, as_written, series, row};
  } else if (value > highest_nines_.value) {
    highest_nines_ = {value, as_written, series, row};
  }
  return absl::OkStatus();
}

absl::Status ColumnSurvey::CheckNines() const {
  for (const Suspect& suspect : {lowest_nines_, highest_nines_}) {
    if (suspect.value < kClearance * lowest_ || suspect.value > kClearance * highest_) {
      return InSeries(suspect.series, FillError(suspect.as_written, suspect.row));
    }
  }
  return absl::OkStatus();
}

absl::Status ColumnSurvey::FillError(double as_written, int row) const {
  return TableError(
      kColumns[column_].name, row,
      absl::StrFormat("%.7g %s; %s", as_written,
                      std::isinf(as_written) ? "is not a finite number" : "looks like a fill value",
                      kColumns[column_].is_coordinate()
                          ? "remove the row"
                          : "leave a cell empty where nothing was measured"));
}

}  // namespace transect
