#ifndef TRANSECT_CORE_PHYSICS_EQUATION_OPTIONS_H_
#define TRANSECT_CORE_PHYSICS_EQUATION_OPTIONS_H_

#include "core/physics/equation_form.h"
#include "core/symbolic/expr.h"

namespace transect {

struct EquationOptions {
  EquationForm form = EquationForm::kConservative;
  double gamma = 5.0 / 3;
  Expr viscosity = 0;
};

}  // namespace transect

#endif  // TRANSECT_CORE_PHYSICS_EQUATION_OPTIONS_H_
