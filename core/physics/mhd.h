#ifndef TRANSECT_CORE_PHYSICS_MHD_H_
#define TRANSECT_CORE_PHYSICS_MHD_H_

#include "core/physics/physics.h"

namespace transect {

// Ideal magnetohydrodynamics, with magnetic pressure B^2/2, for rho, v, p and B. The residuals are
// those of mass, momentum (3), energy, induction (3) and div B.
Physics Mhd();

}  // namespace transect

#endif  // TRANSECT_CORE_PHYSICS_MHD_H_
