#ifndef TRANSECT_CORE_TRAIN_MEMBER_H_
#define TRANSECT_CORE_TRAIN_MEMBER_H_

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "core/train/lbfgs.h"
#include "core/train/method.h"
#include "core/train/optimizer.h"

namespace transect {

// One network in training. Not thread-safe, but members are independent of each other.
class Member {
 public:
  Member(const Method& method, TrainOptions::Optimizer optimizer, Random random,
         std::unique_ptr<Engine> engine);

  // Takes the steps from `begin` up to `end`. If they diverge, takes them again at a lower rate,
  // and fails when that has stopped helping.
  absl::Status Advance(int begin, int end);

  // After the last Advance, takes this many steps of L-BFGS. The member must not move from then on.
  void Polish(int steps);

  // For each term, the mean loss over the last Advance, or the loss that Polish last saw.
  const std::vector<double>& losses() const { return losses_; }
  // The trained parameters.
  const std::vector<float>& result() const {
    if (polish_) return polish_->parameters();
    return state_.best.empty() ? state_.parameters : state_.best;
  }

 private:
  // All that passes from one step to the next.
  struct State {
    std::vector<float> parameters;
    Optimizer optimizer;
    std::vector<float> best;  // If the method keeps the lowest loss.
    double lowest_loss = std::numeric_limits<double>::infinity();
  };

  // Returns false on divergence.
  bool TrySteps(int begin, int end, bool restarted);
  // Returns the loss, leaves its gradient in `evaluation_`, and adds `share` of each term to
  // `losses_`.
  double Evaluate(std::span<const float> parameters, const StepInput& input, double share);
  // The mean loss over some thousands of fixed points, planned as for the last step.
  Lbfgs::Function FixedLoss();

  const Method& method_;
  Random random_;
  std::unique_ptr<Engine> engine_;
  State state_;
  std::optional<State> fallback_;  // What a recovery goes back to.
  bool has_learnt_ = false;
  int recoveries_ = 0;
  double first_loss_ = 0;
  std::vector<double> losses_;
  StepInput input_;
  LossAndGradient evaluation_;
  std::optional<Lbfgs> polish_;
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_MEMBER_H_
