#include "core/physics/physics.h"

#include "core/physics/euler.h"
#include "core/physics/mhd.h"

namespace transect {

std::span<const Physics> AllPhysics() {
  static const auto* const kAll = new std::vector<Physics>{Euler(), Mhd()};
  return *kAll;
}

const Physics* FindPhysics(std::string_view name) {
  for (const Physics& physics : AllPhysics()) {
    if (physics.name == name) return &physics;
  }
  return nullptr;
}

}  // namespace transect
