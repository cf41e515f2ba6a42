#ifndef TRANSECT_CORE_EVENT_COLUMN_SURVEY_H_
#define TRANSECT_CORE_EVENT_COLUMN_SURVEY_H_

#include <cstdint>

#include "absl/status/status.h"
#include "core/event/columns.h"
#include "core/event/table_view.h"

namespace transect {

// Follows one column through all of a job's series, in constant memory, to catch the fill values
// that archives put where nothing was measured. A huge number always is one. A run of nines, such
// as 999.9, may be a measurement, so it counts only if it stands clear of all the other values.
class ColumnSurvey {
 public:
  ColumnSurvey(ColumnId column, UnitSystem units);

  // Skips an empty cell. The error is a TableError.
  absl::Status Add(const TableView& table, std::int64_t series, int row);

  absl::Status CheckNines() const;

  std::int64_t count() const { return count_; }
  double sum() const { return sum_; }

 private:
  struct Suspect {
    double value = 0;
    double as_written = 0;
    std::int64_t series = 0;
    int row = 0;
  };

  absl::Status FillError(double as_written, int row) const;

  ColumnId column_;
  double largest_allowed_;
  std::int64_t count_ = 0;
  double sum_ = 0;
  // The extremes of zero and the values above suspicion, and the extreme runs of nines.
  double lowest_ = 0;
  double highest_ = 0;
  Suspect lowest_nines_;
  Suspect highest_nines_;
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_COLUMN_SURVEY_H_
