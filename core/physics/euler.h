#ifndef TRANSECT_CORE_PHYSICS_EULER_H_
#define TRANSECT_CORE_PHYSICS_EULER_H_

#include "core/physics/physics.h"

namespace transect {

// An ideal gas, for rho, v and p: MHD without a field. The residuals are those of mass,
// momentum (3) and energy.
Physics Euler();

}  // namespace transect

#endif  // TRANSECT_CORE_PHYSICS_EULER_H_
