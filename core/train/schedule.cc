#include "core/train/schedule.h"

#include <algorithm>
#include <cmath>

namespace transect {

StepSettings Schedule(const TrainOptions& options, int step) {
  constexpr double kWarmUpSteps = 50;
  constexpr double kDecayShare = 0.7;
  constexpr double kAnnealShare = 0.8;
  const double progress = static_cast<double>(step) / options.steps;
  const double annealed = std::min(1.0, progress / kAnnealShare);
  return {.learning_rate = options.learning_rate *
                           std::min({(step + 1) / kWarmUpSteps, 1.0, (1 - progress) / kDecayShare}),
          .viscosity = 5e-3 * std::pow(3e-4 / 5e-3, annealed),
          .points = options.points};
}

}  // namespace transect
