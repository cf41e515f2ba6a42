#ifndef TRANSECT_CORE_EVENT_TABLE_VIEW_H_
#define TRANSECT_CORE_EVENT_TABLE_VIEW_H_

#include <array>
#include <cmath>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/event/columns.h"
#include "core/event/instant.h"
#include "core/event/vector3.h"
#include "transect/v1/series.pb.h"

namespace transect {

enum class UnitSystem { kPhysical, kCode };

// The frame of a series, in upper case and with the default filled in.
std::string FrameOf(const v1::Series& series);

// Reads a table by column, in the default units, without copying it. The table must outlive the
// view. Errors are TableErrors.
class TableView {
 public:
  // Checks the names, units and lengths of all columns, and that the coordinates are there.
  static absl::StatusOr<TableView> OfSamples(const v1::Table& table, UnitSystem units);
  // The same for the coordinates alone. Other columns are ignored.
  static absl::StatusOr<TableView> OfPoints(const v1::Table& table, UnitSystem units);

  int rows() const { return rows_; }
  bool has(ColumnId column) const { return values_[column] != nullptr; }

  // NaN where the column is absent.
  double as_written(ColumnId column, int row) const {
    return has(column) ? values_[column][row] : NAN;
  }
  double value(ColumnId column, int row) const {
    return factors_[column] * as_written(column, row);
  }

  Instant time(int row) const { return has(kT) ? Instant(values_[kT][row]) : Instant(times_[row]); }

  // In code units, (x, 0, 0).
  Vector3 position(int row) const {
    return has(kT) ? Vector3{value(kX, row), 0, 0}
                   : Vector3{value(kX, row), value(kY, row), value(kZ, row)};
  }

  // These refuse a coordinate that is missing, infinite or, for UTC, outside the supported years.
  absl::Status CheckTime(int row) const;
  absl::Status CheckPosition(int row) const;

 private:
  TableView(const v1::Table& table, UnitSystem units);

  absl::Status Adopt(const KnownColumn& known, const v1::Column& column);
  absl::Status CheckComplete() const;
  absl::Status CheckCoordinate(ColumnId column, int row) const;

  UnitSystem units_;
  int rows_;
  const Tt2000* times_;
  std::array<const double*, kColumns.size()> values_ = {};
  std::array<double, kColumns.size()> factors_ = {};
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_TABLE_VIEW_H_
