#ifndef TRANSECT_CORE_TRAIN_MEMBER_H_
#define TRANSECT_CORE_TRAIN_MEMBER_H_

#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "core/engine/engine.h"
#include "core/train/measurement_sampler.h"
#include "core/train/optimizer.h"

namespace transect {

// What the members of an ensemble share.
struct TrainingTask {
  const Problem& problem;
  const TrainOptions& options;
  const Objective& objective;
  const MeasurementSampler& measurements;
};

// One network in training. Not thread-safe, but members are independent of each other.
class Member {
 public:
  Member(const TrainingTask& task, int index, std::unique_ptr<Engine> engine);

  // Takes the steps from `begin` up to `end`. If they diverge, takes them again at a lower rate,
  // and fails when that has stopped helping.
  absl::Status Advance(int begin, int end);

  // For each term, the mean loss over the last Advance.
  const std::vector<double>& losses() const { return losses_; }
  const std::vector<float>& parameters() const { return state_.parameters; }

 private:
  // All that passes from one step to the next.
  struct State {
    std::vector<float> parameters;
    Optimizer optimizer;
  };

  // Returns false on divergence.
  bool TrySteps(int begin, int end);
  // Returns the loss, leaving its gradient in `evaluation_` and adding its terms to `losses_`.
  double Evaluate(int step, double share);

  TrainingTask task_;
  Random random_;
  std::unique_ptr<Engine> engine_;
  State state_;
  int recoveries_ = 0;
  double first_loss_ = 0;
  std::vector<double> losses_;
  std::vector<Batch> batches_;
  LossAndGradient evaluation_;
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_MEMBER_H_
