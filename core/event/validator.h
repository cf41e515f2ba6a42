#ifndef TRANSECT_CORE_EVENT_VALIDATOR_H_
#define TRANSECT_CORE_EVENT_VALIDATOR_H_

#include <cstdint>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "transect/v1/series.pb.h"
#include "transect/v1/settings.pb.h"

namespace transect {

struct ValidatedJob {
  v1::Settings settings;     // Frozen: the defaults that depend on the samples are filled in.
  std::int64_t samples = 0;  // Rows that the job uses.
};

// Checks a submission as it arrives, keeping no samples. Errors carry an InputError.
class Validator {
 public:
  static absl::StatusOr<Validator> Create(const v1::Settings& settings);

  absl::Status Add(const v1::Series& series);
  absl::StatusOr<ValidatedJob> Finish() const;
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_VALIDATOR_H_
