#ifndef TRANSECT_CORE_EVENT_TIME_H_
#define TRANSECT_CORE_EVENT_TIME_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace transect {

// Nanoseconds since 2000-01-01T12:00:00 Terrestrial Time, leap seconds counted.
using Tt2000 = std::int64_t;

// Reads a UTC time such as "2015-10-16T13:05:38.005Z".
absl::StatusOr<Tt2000> ParseUtc(std::string_view text);

// Writes ISO 8601 with a Z, and 0, 3, 6 or 9 decimals: the fewest that lose nothing.
std::string FormatUtc(Tt2000 time);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_TIME_H_
