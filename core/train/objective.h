#ifndef TRANSECT_CORE_TRAIN_OBJECTIVE_H_
#define TRANSECT_CORE_TRAIN_OBJECTIVE_H_

#include <span>

#include "core/engine/engine.h"
#include "core/train/field_statistics.h"
#include "core/train/options.h"
#include "core/train/problem.h"

namespace transect {

// The objective's terms. There is no physics term when its weight is zero.
enum Term { kDataTerm, kPhysicsTerm };

// The numbers that change during training without changing the formulas.
enum Control { kViscosity, kControlCount };

// The input columns of the data term. A field that a sample lacks has weight zero.
constexpr int MeasurementColumn(int field) { return 2 * field; }
constexpr int WeightColumn(int field) { return 2 * field + 1; }

// Writes down the network's place in the problem, the misfit of the samples, and the residual of
// the equations.
Objective BuildObjective(const Problem& problem, std::span<const FieldStatistics> statistics,
                         const TrainOptions& options);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_OBJECTIVE_H_
