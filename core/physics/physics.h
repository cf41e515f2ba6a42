#ifndef TRANSECT_CORE_PHYSICS_PHYSICS_H_
#define TRANSECT_CORE_PHYSICS_PHYSICS_H_

#include <span>
#include <string_view>
#include <vector>

namespace transect {

class Expr;
struct EquationOptions;

// One unknown of a system of equations.
struct Field {
  static constexpr int kScalar = -1;

  std::string_view name;    // As in a table in code units: "rho", "vx", "p", "by".
  int component = kScalar;  // For a vector, 0 to 2; its three fields are adjacent.
  bool positive = false;
};

// A system of equations. To add one, write its file and list it in physics.cc.
struct Physics {
  std::string_view name;
  std::vector<Field> fields;
  // Formulas that vanish where `fields` solve the equations, in any number of dimensions.
  std::vector<Expr> (*residuals)(std::span<const Expr> fields, const EquationOptions& options);
};

std::span<const Physics> AllPhysics();

// Returns null if there is none of that name.
const Physics* FindPhysics(std::string_view name);

}  // namespace transect

#endif  // TRANSECT_CORE_PHYSICS_PHYSICS_H_
