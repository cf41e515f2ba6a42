#include "core/train/member.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "absl/strings/str_format.h"

namespace transect {
namespace {

constexpr int kMostRecoveries = 5;
constexpr double kRateAfterRecovery = 0.3;
// Steps that on average do this many times worse than the untrained network have diverged, though
// their numbers may be finite. Each point's loss is capped for that test, so a spike cannot fail
// it.
constexpr double kDivergedLossRatio = 1.5;
constexpr float kLossCap = 20;
constexpr double kLearntLossRatio = 0.5;

// On fewer fixed points, the network learns to hide its errors between them.
constexpr int kPolishPoints = 4096;
constexpr int kMostPolishBatches = 32;

enum RandomUse { kInitialParameters, kSteps, kPolish };

bool AllFinite(const std::vector<float>& values) {
  // Counting, unlike stopping at the first, is vectorised.
  return std::ranges::count_if(values, [](float value) { return !std::isfinite(value); }) == 0;
}

double CappedLoss(const LossAndGradient& evaluation) {
  double total = 0;
  for (const std::vector<float>& losses : evaluation.losses) {
    total += std::transform_reduce(losses.begin(), losses.end(), 0.0F, std::plus(),
                                   [](float loss) { return std::min(loss, kLossCap); }) /
             losses.size();
  }
  return total;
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
  // A network that has learnt nothing yet may already be saturated, so it is not worth going back
  // to.
  if (begin == 0 || has_learnt_) fallback_ = state_;
  for (bool restarted = false; !TrySteps(begin, end, restarted); restarted = !has_learnt_) {
    if (++recoveries_ > kMostRecoveries) {
      return absl::AbortedError(absl::StrFormat(
          "training diverged before step %d, and again at each of %d lower rates; try a lower "
          "training.learning_rate or training.physics_weight, and check the samples for fill "
          "values",
          end, kMostRecoveries));
    }
    state_ = *fallback_;
  }
  return absl::OkStatus();
}

bool Member::TrySteps(int begin, int end, bool restarted) {
  const Method::Planner plan = method_.Plan(state_.parameters);
  const bool keep_lowest_loss = method_.traits().keep_lowest_loss;
  std::ranges::fill(losses_, 0);
  double capped_loss = 0;
  for (int step = begin; step < end; ++step) {
    plan(step, random_.Branch(kSteps).Branch(step), input_);
    const double loss = Evaluate(state_.parameters, input_, 1.0 / (end - begin));
    if (!std::isfinite(loss) || !AllFinite(evaluation_.gradient)) return false;
    if (step == 0) first_loss_ = CappedLoss(evaluation_);
    capped_loss += CappedLoss(evaluation_) / (end - begin);
    if (keep_lowest_loss && loss < state_.lowest_loss) {
      state_.lowest_loss = loss;
      state_.best = state_.parameters;
    }
    // A network that starts afresh in mid-schedule needs a warm-up of its own.
    const double warm_up = restarted ? (step - begin + 1.0) / (end - begin) : 1;
    const double rate = warm_up * input_.learning_rate * std::pow(kRateAfterRecovery, recoveries_);
    state_.optimizer.Step(evaluation_.gradient, static_cast<float>(rate), state_.parameters);
  }
  if (capped_loss > kDivergedLossRatio * first_loss_) return false;
  has_learnt_ = has_learnt_ || capped_loss < kLearntLossRatio * first_loss_;
  // The last step's result is what a later recovery goes back to, or the model itself.
  return AllFinite(state_.parameters) && std::isfinite(Evaluate(state_.parameters, input_, 0));
}

void Member::Polish(int steps) {
  if (!polish_) polish_ = Lbfgs(FixedLoss(), result());
  for (int step = 0; step < steps; ++step) polish_->Step();
}

Lbfgs::Function Member::FixedLoss() {
  const Method::Planner plan = method_.Plan(result());
  const int points = input_.batches.back().size();
  std::vector<StepInput> inputs(std::clamp(kPolishPoints / points, 1, kMostPolishBatches), input_);
  for (size_t i = 0; i < inputs.size(); ++i) {
    plan(method_.traits().steps - 1, random_.Branch(kPolish).Branch(i), inputs[i]);
  }
  return [this, inputs = std::move(inputs)](std::span<const float> parameters,
                                            std::vector<float>& gradient) {
    const float share = 1.0F / inputs.size();
    double loss = 0;
    std::ranges::fill(losses_, 0);
    gradient.assign(parameters.size(), 0);
    for (const StepInput& input : inputs) {
      loss += share * Evaluate(parameters, input, share);
      for (size_t i = 0; i < gradient.size(); ++i) gradient[i] += share * evaluation_.gradient[i];
    }
    return loss;
  };
}

double Member::Evaluate(std::span<const float> parameters, const StepInput& input, double share) {
  engine_->Evaluate(parameters, input.controls, input.batches, evaluation_);
  double total = 0;
  for (size_t term = 0; term < losses_.size(); ++term) {
    const std::vector<float>& losses = evaluation_.losses[term];
    const double mean = std::reduce(losses.begin(), losses.end(), 0.0) / losses.size();
    losses_[term] += share * mean;
    total += mean;
  }
  return total;
}

}  // namespace transect
