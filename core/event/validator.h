#ifndef TRANSECT_CORE_EVENT_VALIDATOR_H_
#define TRANSECT_CORE_EVENT_VALIDATOR_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/event/column_survey.h"
#include "core/event/instant.h"
#include "core/event/job_settings.h"
#include "core/event/table_view.h"
#include "transect/v1/series.pb.h"
#include "transect/v1/settings.pb.h"

namespace transect {

struct ValidatedJob {
  v1::Settings settings;     // Frozen: the defaults that depend on the samples are filled in.
  std::int64_t samples = 0;  // Rows that the job uses.
};

// Checks a submission as it arrives, keeping no samples. Errors carry an InputError.
// Not thread-safe.
class Validator {
 public:
  static constexpr std::int64_t kMaxRows = 50'000'000;
  static constexpr int kMaxSpacecraft = 1000;

  static absl::StatusOr<Validator> Create(const v1::Settings& settings);

  absl::Status Add(const v1::Series& series);
  absl::StatusOr<ValidatedJob> Finish() const;

 private:
  explicit Validator(JobSettings settings);

  absl::Status CheckSeries(const v1::Series& series);
  absl::Status CheckLabels(const v1::Series& series);
  absl::Status CheckRow(const TableView& table, int row, bool withheld);
  absl::Status CheckWithheld() const;
  absl::Status CheckEnoughSamples() const;

  JobSettings settings_;
  std::int64_t series_ = 0;  // Series before the one being checked.
  std::int64_t rows_ = 0;
  std::string frame_;
  std::set<std::string> spacecraft_;
  std::optional<Period> span_;  // Of all rows, used or not.

  // Of the rows to be fitted.
  std::int64_t samples_ = 0;
  std::vector<ColumnSurvey> surveys_;       // [ColumnId]
  std::pair<Instant, double> first_point_;  // Its time and depth.
  bool several_points_ = false;

  std::vector<ColumnSurvey> withheld_surveys_;  // [ColumnId], for coordinates only.
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_VALIDATOR_H_
