#ifndef TRANSECT_CORE_EVENT_CONSTANTS_H_
#define TRANSECT_CORE_EVENT_CONSTANTS_H_

namespace transect {

// CODATA 2022, in SI units.
inline constexpr double kProtonMass = 1.67262192595e-27;
inline constexpr double kVacuumPermeability = 1.25663706127e-6;
inline constexpr double kElementaryCharge = 1.602176634e-19;
inline constexpr double kBoltzmann = 1.380649e-23;

// Pressures in nPa: n k T of 1 cm^-3 at 1 eV, rho v^2 of 1 cm^-3 of protons at 1 km/s, and
// B^2 / mu0 of 1 nT.
inline constexpr double kUnitThermalPressure = 1e6 * kElementaryCharge * 1e9;
inline constexpr double kUnitRamPressure = 1e6 * kProtonMass * 1e6 * 1e9;
inline constexpr double kUnitMagneticTension = 1e-18 / kVacuumPermeability * 1e9;

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_CONSTANTS_H_
