#include "core/train/options.h"

namespace transect {

std::vector<std::string_view> PresetNames() { return {"quick", "standard", "thorough", "paper"}; }

std::optional<TrainOptions> Preset(std::string_view name, std::string_view physics) {
  if (name == "quick") return TrainOptions{.steps = 1500, .points = 256, .learning_rate = 0.02};
  if (name == "standard") return TrainOptions{.members = 4, .steps = 11000};
  if (name == "thorough") return TrainOptions{.members = 12, .steps = 25000, .points = 512};
  if (name == "paper") {
    return TrainOptions{.method = TrainOptions::Method::kPaper,
                        .steps = TrainOptions::kScheduled,
                        .points = TrainOptions::kScheduled,
                        .physics_weight = 1,
                        .architecture = {.width = physics == "euler" ? 16 : 48},
                        .optimizer = TrainOptions::Optimizer::kAdam,
                        .learning_rate = 1e-3,
                        .equation_form = EquationForm::kPrimitive,
                        .viscosity = 0.005};
  }
  return std::nullopt;
}

}  // namespace transect
