#ifndef TRANSECT_CORE_TRAIN_SCHEDULE_H_
#define TRANSECT_CORE_TRAIN_SCHEDULE_H_

#include "core/train/options.h"

namespace transect {

// What changes from step to step.
struct StepSettings {
  double learning_rate;
  double viscosity;
  int points;
};

// `step` counts from 0.
StepSettings Schedule(const TrainOptions& options, int step);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_SCHEDULE_H_
