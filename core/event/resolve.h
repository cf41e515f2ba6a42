#ifndef TRANSECT_CORE_EVENT_RESOLVE_H_
#define TRANSECT_CORE_EVENT_RESOLVE_H_

#include <span>

#include "absl/status/statusor.h"
#include "core/train/problem.h"
#include "transect/v1/model.pb.h"
#include "transect/v1/series.pb.h"
#include "transect/v1/settings.pb.h"

namespace transect {

// An event ready to train, with what undoes its scaling.
struct ResolvedEvent {
  Problem problem;
  v1::ModelInfo info;
  v1::Scales scales;
};

// Finds an event's frame, domain and scales. `settings` are those that a Validator froze for these
// series. Up to rounding, the problem does not depend on the order of the rows or their split into
// series, nor on the input's units, origin, orientation or velocity; only the measured vectors stay
// in the input's components, and in code units the domain stays at rest in the input's frame.
absl::StatusOr<ResolvedEvent> Resolve(const v1::Settings& settings,
                                      std::span<const v1::Series> series);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_RESOLVE_H_
