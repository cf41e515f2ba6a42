#ifndef TRANSECT_CORE_EVENT_SCALES_H_
#define TRANSECT_CORE_EVENT_SCALES_H_

#include "core/event/statistics.h"
#include "core/event/table_view.h"
#include "transect/v1/model.pb.h"

namespace transect {

// The choices that make an event's numbers of order 1. Each is a ratio of the event's own sizes, so
// the scaled problem does not depend on the input's units.

// How far a default domain reaches beyond the samples on each side, as a share of their extent.
inline constexpr double kDomainMargin = 0.1;

// A track that hardly moves through the plasma still senses its surroundings. Its default domain
// is at least this share of the distance that the speed scale covers meanwhile.
inline constexpr double kLeastWidth = 0.05;

// Samples at one instant get a default domain that lasts this share of a crossing at that speed.
inline constexpr double kSnapshotDuration = 0.1;

// Sets `density`, `speed`, `pressure`, `magnetic_field` and `flow`. `track_speed` is the samples'
// extent over their duration, or zero; it stands in where the plasma gives no speed of its own.
v1::Scales ChoosePlasmaScales(const Statistics& statistics, double gamma, UnitSystem units,
                              double track_speed);

// Scales that change nothing.
v1::Scales UnitScales();

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_SCALES_H_
