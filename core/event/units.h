#ifndef TRANSECT_CORE_EVENT_UNITS_H_
#define TRANSECT_CORE_EVENT_UNITS_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "core/event/columns.h"

namespace transect {

// The number that turns a column's values from `unit` into its default unit, which an empty `unit`
// stands for. A temperature may be an energy or in kelvin. Thread-safe. The first call with any
// other unit than the default takes tens of milliseconds, to load the UDUNITS-2 database.
absl::StatusOr<double> FactorToDefaultUnit(const KnownColumn& column, std::string_view unit);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_UNITS_H_
