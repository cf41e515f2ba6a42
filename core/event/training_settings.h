#ifndef TRANSECT_CORE_EVENT_TRAINING_SETTINGS_H_
#define TRANSECT_CORE_EVENT_TRAINING_SETTINGS_H_

#include "absl/status/statusor.h"
#include "core/train/options.h"
#include "transect/v1/settings.pb.h"

namespace transect {

// The preset that `settings` name, with their overrides. Errors are SettingErrors.
absl::StatusOr<TrainOptions> ReadTrainOptions(const v1::Settings& settings);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_TRAINING_SETTINGS_H_
