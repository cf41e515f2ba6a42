#ifndef TRANSECT_CORE_TRAIN_OPTIONS_H_
#define TRANSECT_CORE_TRAIN_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/network/architecture.h"
#include "core/physics/equation_form.h"

namespace transect {

// How to train. Budgets are in steps, never seconds, so that a result can be reproduced.
struct TrainOptions {
  enum class Method { kRobust, kPaper };  // See robust_method.h and paper_method.h.
  enum class Optimizer { kSoap, kAdam };

  // For `steps` and `points` with the paper's method: follow its schedule.
  static constexpr int kScheduled = 0;

  Method method = Method::kRobust;
  std::uint64_t seed = 0;
  int members = 1;
  int steps = 3000;
  int points = 320;      // Collocation points a step.
  int polish_steps = 0;  // Of L-BFGS on fixed points, after the others.
  double physics_weight = 0.01;
  Architecture architecture;
  Optimizer optimizer = Optimizer::kSoap;
  double learning_rate = 0.012;
  EquationForm equation_form = EquationForm::kConservative;
  double viscosity = 1e-4;  // In scaled units. The robust method starts higher and ends here.
};

std::vector<std::string_view> PresetNames();

// Returns nothing if there is no preset of that name.
std::optional<TrainOptions> Preset(std::string_view name, std::string_view physics);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_OPTIONS_H_
