#ifndef TRANSECT_CORE_TRAIN_ROBUST_OBJECTIVE_H_
#define TRANSECT_CORE_TRAIN_ROBUST_OBJECTIVE_H_

#include "core/engine/engine.h"
#include "core/train/options.h"
#include "core/train/problem.h"

namespace transect {

// The numbers that change during training without changing the formulas.
enum Control { kViscosity, kControlCount };

// What RobustMethod minimises.
Objective RobustObjective(const Problem& problem, const TrainOptions& options);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_ROBUST_OBJECTIVE_H_
