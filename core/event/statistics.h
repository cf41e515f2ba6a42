#ifndef TRANSECT_CORE_EVENT_STATISTICS_H_
#define TRANSECT_CORE_EVENT_STATISTICS_H_

#include <array>
#include <cstdint>

#include "core/event/columns.h"
#include "core/event/instant.h"
#include "core/event/tracks.h"
#include "core/event/vector3.h"

namespace transect {

// A component that a sample lacks counts as not deviating; one never measured has a mean of zero.
struct VectorStatistics {
  Vector3 Deviation(const Sample& sample) const;

  // Whether a variance is more than the rounding error of the mean.
  bool IsResolved(double variance) const { return variance > 1e-18 * Dot(mean, mean); }

  ColumnId first_component;
  Vector3 mean = {};
  std::array<Vector3, 3> covariance = {};
};

// What the fitted samples say as a whole, in the default units.
struct Statistics {
  static Statistics Of(const Tracks& tracks);

  std::int64_t samples = 0;
  std::int64_t repeated_values = 0;
  std::int64_t unused_temperatures = 0;
  std::array<bool, kColumns.size()> measured = {};  // As in Sample::values.

  Period period;
  Vector3 mean_position = {};
  VectorStatistics velocity = {kVx};
  VectorStatistics field = {kBx};

  // Means that a few spikes cannot move. None is negative; zero says that the data give no size.
  double typical_density = 0;
  double typical_pressure = 0;
  double typical_field_squared = 0;
  double typical_velocity_variance = 0;
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_STATISTICS_H_
