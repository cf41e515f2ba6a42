#ifndef TRANSECT_CORE_TRAIN_ROBUST_OBJECTIVE_H_
#define TRANSECT_CORE_TRAIN_ROBUST_OBJECTIVE_H_

#include "core/engine/engine.h"
#include "core/train/field_statistics.h"
#include "core/train/options.h"
#include "core/train/problem.h"

namespace transect {

// The numbers that change during training without changing the formulas.
enum Control { kViscosity, kVariationWeight, kControlCount };

// How many times less a noisy sample counts than a clean one.
inline double Distrust(const EventStatistics& statistics) { return 1 + 36 * statistics.noisiness; }

// What RobustMethod minimises: the misfit of the samples, the residual of the equations, and a
// penalty on variation. Each is measured against the event's own amplitude.
Objective RobustObjective(const Problem& problem, const EventStatistics& statistics,
                          const TrainOptions& options);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_ROBUST_OBJECTIVE_H_
