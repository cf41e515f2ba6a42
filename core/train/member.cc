#include "core/train/member.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/str_format.h"
#include "core/train/collocation_sampler.h"
#include "core/train/initial_parameters.h"
#include "core/train/objective.h"
#include "core/train/schedule.h"

namespace transect {
namespace {

constexpr int kMostRecoveries = 5;
constexpr double kRateAfterRecovery = 0.3;
// A loss this many times the untrained network's has diverged, though it may still be finite.
constexpr double kDivergedLossRatio = 100;

enum RandomUse { kInitialParameters, kMeasurements, kCollocation };

bool AllFinite(const std::vector<float>& values) {
  return std::ranges::count_if(values, [](float value) { return !std::isfinite(value); }) == 0;
}

}  // namespace

Member::Member(const TrainingTask& task, int index, std::unique_ptr<Engine> engine)
    : task_(task),
      random_(Random(task.options.seed).Branch(index)),
      engine_(std::move(engine)),
      state_{InitialParameters(ParameterLayout(task.objective.ansatz),
                               random_.Branch(kInitialParameters)),
             Optimizer(task.options.optimizer, ParameterLayout(task.objective.ansatz))},
      losses_(task.objective.terms.size()),
      batches_(losses_.size()) {}

absl::Status Member::Advance(int begin, int end) {
  const State start = state_;
  while (!TrySteps(begin, end)) {
    if (++recoveries_ > kMostRecoveries) {
      return absl::AbortedError(absl::StrFormat(
          "training diverged near step %d, and again at each of %d lower rates; try a lower "
          "training.learning_rate or training.physics_weight, and check the samples for fill "
          "values",
          end, kMostRecoveries));
    }
    state_ = start;
  }
  return absl::OkStatus();
}

bool Member::TrySteps(int begin, int end) {
  const auto healthy = [this](double loss) {
    return loss <= kDivergedLossRatio * first_loss_ && AllFinite(evaluation_.gradient);
  };
  std::ranges::fill(losses_, 0);
  for (int step = begin; step < end; ++step) {
    const double loss = Evaluate(step, 1.0 / (end - begin));
    if (step == 0) first_loss_ = loss;
    if (!healthy(loss)) return false;
    const double rate =
        Schedule(task_.options, step).learning_rate * std::pow(kRateAfterRecovery, recoveries_);
    state_.optimizer.Step(evaluation_.gradient, static_cast<float>(rate), state_.parameters);
  }
  // The last step's result is what a later recovery goes back to, or the model itself.
  return AllFinite(state_.parameters) && healthy(Evaluate(end - 1, 0));
}

double Member::Evaluate(int step, double share) {
  const StepSettings settings = Schedule(task_.options, step);
  task_.measurements.Draw(random_.Branch(kMeasurements).Branch(step), batches_[kDataTerm]);
  if (batches_.size() > kPhysicsTerm) {
    DrawCollocationPoints(task_.problem, settings.points, random_.Branch(kCollocation).Branch(step),
                          batches_[kPhysicsTerm]);
  }
  float controls[kControlCount];
  controls[kViscosity] = static_cast<float>(settings.viscosity);
  engine_->Evaluate(state_.parameters, controls, batches_, evaluation_);

  double total = 0;
  for (size_t term = 0; term < losses_.size(); ++term) {
    const std::vector<float>& losses = evaluation_.losses[term];
    const double mean = std::accumulate(losses.begin(), losses.end(), 0.0) / losses.size();
    losses_[term] += share * mean;
    total += mean;
  }
  return total;
}

}  // namespace transect
