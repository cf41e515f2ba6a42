#include "core/event/table_view.h"

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/event/input_error.h"
#include "core/event/units.h"
#include "core/status_macros.h"

namespace transect {
namespace {

constexpr std::string_view kIfPhysical =
    "if the table is in physical units, remove units = \"code\"";
constexpr std::string_view kIfCode = "if the table is dimensionless, set units = \"code\"";

absl::Status ColumnError(std::string_view column, std::string_view reason) {
  return TableError(column, std::nullopt, reason);
}

absl::Status CheckBelongsTo(UnitSystem units, const KnownColumn& known, const v1::Column& column) {
  const auto refusal = [&](std::string_view problem) {
    return ColumnError(
        known.name,
        absl::StrCat(problem, "; ", units == UnitSystem::kCode ? kIfPhysical : kIfCode));
  };
  if (units == UnitSystem::kPhysical) {
    if (known.id == kT) return refusal("in physical units t is UTC, as in 2015-10-16T13:05:38Z");
    if (known.id == kRho) return refusal("in physical units the density is n, in cm^-3");
    return absl::OkStatus();
  }
  if (!column.unit().empty()) {
    return refusal(
        absl::StrCat("has the unit ", Quoted(column.unit()), ", but code units have none"));
  }
  if (known.id == kN) return refusal("in code units the density is rho");
  if (known.id == kTemperature) {
    return refusal("in code units give the pressure p, not T (time is t)");
  }
  if (known.id == kY || known.id == kZ) {
    return ColumnError(
        known.name, "only planar geometry is supported, whose one coordinate in code units is x");
  }
  return absl::OkStatus();
}

}  // namespace

std::string FrameOf(const v1::Series& series) {
  return series.frame().empty() ? "GSE" : absl::AsciiStrToUpper(series.frame());
}

TableView::TableView(const v1::Table& table, UnitSystem units)
    : units_(units),
      rows_(units == UnitSystem::kPhysical && !table.times().empty() ? table.times_size() : -1),
      times_(table.times().empty() ? nullptr : table.times().data()) {}

absl::StatusOr<TableView> TableView::OfSamples(const v1::Table& table, UnitSystem units) {
  if (units == UnitSystem::kCode && !table.times().empty()) {
    return ColumnError("t", absl::StrCat("in code units t is a number, not UTC; ", kIfPhysical));
  }
  TableView view(table, units);
  for (const v1::Column& column : table.columns()) {
    const KnownColumn* known = FindColumn(column.name());
    if (known == nullptr) {
      return ColumnError(column.name(),
                         absl::StrCat("unknown column; ", UnknownColumnAdvice(column.name())));
    }
    RETURN_IF_ERROR(CheckBelongsTo(units, *known, column));
    RETURN_IF_ERROR(view.Adopt(*known, column));
  }
  RETURN_IF_ERROR(view.CheckComplete());
  return view;
}

absl::StatusOr<TableView> TableView::OfPoints(const v1::Table& table, UnitSystem units) {
  TableView view(table, units);
  for (const v1::Column& column : table.columns()) {
    const KnownColumn* known = FindColumn(column.name());
    if (known == nullptr) continue;
    if (units == UnitSystem::kCode ? known->id > kX : known->id < kX || known->id > kZ) continue;
    if (units == UnitSystem::kCode && !column.unit().empty()) {
      return ColumnError(known->name,
                         "has a unit, but the model is in code units, which have none");
    }
    RETURN_IF_ERROR(view.Adopt(*known, column));
  }
  RETURN_IF_ERROR(view.CheckComplete());
  return view;
}

absl::Status TableView::Adopt(const KnownColumn& known, const v1::Column& column) {
  if (has(known.id)) return ColumnError(known.name, "appears twice; keep one of the two");
  if (rows_ < 0) rows_ = column.values_size();
  if (column.values_size() != rows_) {
    return ColumnError(known.name, absl::StrCat("has ", column.values_size(), " values for ", rows_,
                                                " rows; give NaN where nothing was measured"));
  }
  ASSIGN_OR_RETURN(factors_[known.id], FactorToDefaultUnit(known, column.unit()));
  static constexpr double kNoValues = 0;  // An empty column is still there.
  values_[known.id] = rows_ == 0 ? &kNoValues : column.values().data();
  return absl::OkStatus();
}

absl::Status TableView::CheckComplete() const {
  if (units_ == UnitSystem::kCode) {
    constexpr std::string_view kReason = "missing; code units need the numbers t and x";
    if (!has(kT)) return ColumnError("t", kReason);
    return has(kX) ? absl::OkStatus() : ColumnError("x", kReason);
  }
  constexpr std::string_view kReason = "missing; physical units need t in UTC, and x, y and z";
  if (times_ == nullptr && rows_ != 0) return ColumnError("t", kReason);
  for (const ColumnId axis : {kX, kY, kZ}) {
    if (!has(axis)) return ColumnError(kColumns[axis].name, kReason);
  }
  return absl::OkStatus();
}

absl::Status TableView::CheckCoordinate(ColumnId column, int row) const {
  const double coordinate = value(column, row);
  if (std::isfinite(coordinate)) return absl::OkStatus();
  return TableError(kColumns[column].name, row,
                    absl::StrCat(std::isnan(coordinate) ? "is empty" : "is infinite",
                                 ", but every row needs its time and position"));
}

absl::Status TableView::CheckTime(int row) const {
  if (has(kT)) return CheckCoordinate(kT, row);
  if (IsSupportedTime(times_[row])) return absl::OkStatus();
  return TableError("t", row, "is a fill value, or outside the years 1950 to 2199; remove the row");
}

absl::Status TableView::CheckPosition(int row) const {
  for (const ColumnId axis : {kX, kY, kZ}) {
    if (has(axis)) RETURN_IF_ERROR(CheckCoordinate(axis, row));
  }
  return absl::OkStatus();
}

}  // namespace transect
