#include "core/train/options.h"

namespace transect {

std::vector<std::string_view> PresetNames() { return {"quick", "standard"}; }

std::optional<TrainOptions> Preset(std::string_view name, std::string_view /*physics*/) {
  if (name == "quick") return TrainOptions{.steps = 1200, .points = 256, .learning_rate = 0.02};
  if (name == "standard") return TrainOptions{.members = 4, .steps = 6000};
  return std::nullopt;
}

}  // namespace transect
