#ifndef TRANSECT_CORE_TRAIN_COLLOCATION_SAMPLER_H_
#define TRANSECT_CORE_TRAIN_COLLOCATION_SAMPLER_H_

#include "core/engine/engine.h"
#include "core/train/problem.h"
#include "core/train/random.h"

namespace transect {

// Draws the points at which the equations are imposed: a low-discrepancy sequence over the
// problem's region, randomly shifted.
void DrawCollocationPoints(const Problem& problem, int count, Random random, Batch& batch);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_COLLOCATION_SAMPLER_H_
