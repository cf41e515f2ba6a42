#ifndef TRANSECT_CORE_EVENT_TIME_H_
#define TRANSECT_CORE_EVENT_TIME_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace transect {

// Nanoseconds since 2000-01-01T12:00:00 Terrestrial Time, leap seconds counted. Before the first
// leap second, in 1972, UTC is taken to be a constant 10 s behind atomic time.
using Tt2000 = std::int64_t;

// Reads a UTC time such as "2015-10-16T13:05:38.005Z". Also takes "2015/10/16", "2015-289",
// "16-Oct-2015" or "Oct 16, 2015" for the date, a space or "/" for the T, a shorter time or none,
// a decimal comma, and "UTC" or an offset for the Z. Refuses a date such as "01/02/2024".
absl::StatusOr<Tt2000> ParseUtc(std::string_view text);

// Writes ISO 8601 with a Z, and 0, 3, 6 or 9 decimals: the fewest that lose nothing.
std::string FormatUtc(Tt2000 time);

// Whether `time` is in the years 1950 to 2199, so that the difference of two cannot overflow.
bool IsSupportedTime(Tt2000 time);

// The time `seconds` after a supported one, or the nearest supported time to that.
Tt2000 AddSeconds(Tt2000 time, double seconds);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_TIME_H_
