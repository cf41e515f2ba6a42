#include "core/event/scales.h"

#include <cmath>

#include "core/event/constants.h"

namespace transect {
namespace {

// These two put the usual shock tubes near their own code units, for which training is tuned.
constexpr double kDensityFactor = 1.7;  // Times the typical density.
constexpr double kSpeedFactor = 0.6;    // Times the fast speed, with the flow's variance added.

}  // namespace

v1::Scales ChoosePlasmaScales(const Statistics& statistics, double gamma, UnitSystem units,
                              double track_speed) {
  const double unit_ram_pressure = units == UnitSystem::kCode ? 1 : kUnitRamPressure;
  const double unit_tension = units == UnitSystem::kCode ? 1 : kUnitMagneticTension;

  // Density times the square of the fast speed.
  const double stiffness =
      (gamma * statistics.typical_pressure + unit_tension * statistics.typical_field_squared) /
      unit_ram_pressure;
  double density = statistics.typical_density;
  double speed =
      std::sqrt(statistics.typical_velocity_variance + (density > 0 ? stiffness / density : 0));
  if (speed == 0) speed = track_speed > 0 ? track_speed : 1;
  if (density == 0) density = stiffness > 0 ? stiffness / (speed * speed) : 1;

  v1::Scales scales;
  scales.set_density(kDensityFactor * density);
  scales.set_speed(kSpeedFactor * speed);
  scales.set_pressure(unit_ram_pressure * scales.density() * scales.speed() * scales.speed());
  scales.set_magnetic_field(std::sqrt(scales.pressure() / unit_tension));
  scales.mutable_flow()->Assign(statistics.velocity.mean.begin(), statistics.velocity.mean.end());
  return scales;
}

v1::Scales UnitScales() {
  v1::Scales scales;
  scales.set_length(1);
  scales.set_speed(1);
  scales.set_density(1);
  scales.set_pressure(1);
  scales.set_magnetic_field(1);
  scales.mutable_flow()->Resize(3, 0);
  return scales;
}

}  // namespace transect
