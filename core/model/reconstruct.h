#ifndef TRANSECT_CORE_MODEL_RECONSTRUCT_H_
#define TRANSECT_CORE_MODEL_RECONSTRUCT_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "core/train/trainer.h"
#include "transect/v1/series.pb.h"
#include "transect/v1/settings.pb.h"

namespace transect {

// A worker's whole task: resolves the event, trains, and returns the bytes of a model file.
// `settings` are those that a Validator froze for these series. The caller picks the context's
// engine from `settings.training().engine()`; `training.threads` lowers its thread count.
absl::StatusOr<std::string> Reconstruct(const v1::Settings& settings,
                                        std::span<const v1::Series> series, TrainContext context);

}  // namespace transect

#endif  // TRANSECT_CORE_MODEL_RECONSTRUCT_H_
