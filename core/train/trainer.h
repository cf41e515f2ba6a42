#ifndef TRANSECT_CORE_TRAIN_TRAINER_H_
#define TRANSECT_CORE_TRAIN_TRAINER_H_

#include <functional>

#include "absl/status/statusor.h"
#include "core/engine/engine_factory.h"
#include "core/network/ensemble.h"
#include "core/train/options.h"
#include "core/train/problem.h"

namespace transect {

// Losses are means over the members and over their last few dozen steps.
struct TrainProgress {
  int step = 0;
  int total_steps = 0;
  double data_loss = 0;
  double physics_loss = 0;
};

// What the caller lends to training. The threads do not change the result.
struct TrainContext {
  EngineFactory engine = CpuEngineFactory();
  int threads = 1;
  // Called every 20 to 500 steps, on the calling thread, while training waits. An error stops
  // training and is returned.
  std::function<absl::Status(const TrainProgress&)> on_progress;
};

// Trains `options.members` networks. One that diverges goes back to its last good state at a lower
// rate; if that keeps happening the result is an Aborted error. Every returned number is finite.
absl::StatusOr<Ensemble> Train(const Problem& problem, const TrainOptions& options,
                               const TrainContext& context);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_TRAINER_H_
