#include "core/train/member.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/str_format.h"

namespace transect {
namespace {

constexpr int kMostRecoveries = 5;
constexpr double kRateAfterRecovery = 0.3;
// A loss this many times the untrained network's has diverged, though it may still be finite.
constexpr double kDivergedLossRatio = 1000;

enum RandomUse { kInitialParameters, kSteps };

bool AllFinite(const std::vector<float>& values) {
  // Counting, unlike stopping at the first, is vectorised.
  return std::ranges::count_if(values, [](float value) { return !std::isfinite(value); }) == 0;
}

}  // namespace

Member::Member(const Method& method, TrainOptions::Optimizer optimizer, Random random,
               std::unique_ptr<Engine> engine)
    : method_(method),
      random_(random),
      engine_(std::move(engine)),
      state_{method.InitialParameters(random.Branch(kInitialParameters)),
             Optimizer(optimizer, method.traits().adam_epsilon,
                       ParameterLayout(method.objective().ansatz))},
      losses_(method.objective().terms.size()),
      input_{.batches = std::vector<Batch>(losses_.size())} {}

absl::Status Member::Advance(int begin, int end) {
  const State start = state_;
  while (!TrySteps(begin, end)) {
    if (++recoveries_ > kMostRecoveries) {
      return absl::AbortedError(absl::StrFormat(
          "training diverged before step %d, and again at each of %d lower rates; try a lower "
          "training.learning_rate or training.physics_weight, and check the samples for fill "
          "values",
          end, kMostRecoveries));
    }
    state_ = start;
  }
  return absl::OkStatus();
}

bool Member::TrySteps(int begin, int end) {
  const Method::Planner plan = method_.Plan(state_.parameters);
  const bool keep_lowest_loss = method_.traits().keep_lowest_loss;
  std::ranges::fill(losses_, 0);
  for (int step = begin; step < end; ++step) {
    plan(step, random_.Branch(kSteps).Branch(step), input_);
    const double loss = Evaluate(1.0 / (end - begin));
    if (step == 0) first_loss_ = loss;
    if (!IsHealthy(loss)) return false;
    if (keep_lowest_loss && loss < state_.lowest_loss) {
      state_.lowest_loss = loss;
      state_.best = state_.parameters;
    }
    const double rate = input_.learning_rate * std::pow(kRateAfterRecovery, recoveries_);
    state_.optimizer.Step(evaluation_.gradient, static_cast<float>(rate), state_.parameters);
  }
  // The last step's result is what a later recovery goes back to, or the model itself.
  return AllFinite(state_.parameters) && IsHealthy(Evaluate(0));
}

double Member::Evaluate(double share) {
  engine_->Evaluate(state_.parameters, input_.controls, input_.batches, evaluation_);
  double total = 0;
  for (size_t term = 0; term < losses_.size(); ++term) {
    const std::vector<float>& losses = evaluation_.losses[term];
    const double mean = std::reduce(losses.begin(), losses.end(), 0.0) / losses.size();
    losses_[term] += share * mean;
    total += mean;
  }
  return total;
}

bool Member::IsHealthy(double loss) const {
  return std::isfinite(loss) && loss <= kDivergedLossRatio * first_loss_ &&
         AllFinite(evaluation_.gradient);
}

}  // namespace transect
