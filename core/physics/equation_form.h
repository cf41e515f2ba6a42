#ifndef TRANSECT_CORE_PHYSICS_EQUATION_FORM_H_
#define TRANSECT_CORE_PHYSICS_EQUATION_FORM_H_

namespace transect {

enum class EquationForm {
  // dU/dt + div F(U) = viscosity laplacian(U), for mass, momentum, energy and field. Shocks obey
  // the Rankine-Hugoniot conditions at any viscosity.
  kConservative,
  // Bard and Dorelli (2021), equations 11 to 18: viscosity on vx alone and no viscous heating, so
  // that a shock does not raise the entropy.
  kPrimitive,
};

}  // namespace transect

#endif  // TRANSECT_CORE_PHYSICS_EQUATION_FORM_H_
