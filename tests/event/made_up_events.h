#ifndef TRANSECT_TESTS_EVENT_MADE_UP_EVENTS_H_
#define TRANSECT_TESTS_EVENT_MADE_UP_EVENTS_H_

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "core/event/validator.h"
#include "core/event/vector3.h"
#include "transect/v1/series.pb.h"
#include "transect/v1/settings.pb.h"

namespace transect {

inline constexpr std::string_view kStartOfPass = "2016-12-31T23:59:50Z";  // Before a leap second.
inline constexpr Vector3 kWaveNormal = {2.0 / 7, -3.0 / 7, 6.0 / 7};
inline constexpr Vector3 kWaveFlow = {-120, 40, 90};

// From Protobuf's text format.
v1::Settings MakeSettings(std::string_view text);

using NamedValues = std::pair<std::string, std::vector<double>>;

// A name may be followed by a space and a unit. `seconds` count from kStartOfPass.
v1::Series MakeSeries(std::string_view spacecraft, const std::vector<NamedValues>& columns,
                      const std::vector<double>& seconds = {});

// The column must be there.
v1::Column& ColumnOf(v1::Table& table, std::string_view name);

absl::StatusOr<ValidatedJob> Validate(const v1::Settings& settings,
                                      std::span<const v1::Series> series);

// An exact solution of ideal MHD in physical units: an Alfven wave along kWaveNormal, in a plasma
// that flows at kWaveFlow, as sampled by a spacecraft at 2 km/s for 30 s. Its field turns through
// less than half a circle, unevenly, so it has a direction of greatest variance.
v1::Series AlfvenWavePass(std::string_view spacecraft, const Vector3& start, int rows = 60);

// Three such passes, and their settings.
std::vector<v1::Series> AlfvenWavePasses();
v1::Settings AlfvenWaveSettings(std::string_view more = "");

}  // namespace transect

#endif  // TRANSECT_TESTS_EVENT_MADE_UP_EVENTS_H_
