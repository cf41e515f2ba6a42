#include "core/train/robust_method.h"

#include <algorithm>
#include <cmath>

#include "core/network/parameter_layout.h"
#include "core/train/collocation_sampler.h"
#include "core/train/measurement_sampler.h"
#include "core/train/robust_objective.h"

namespace transect {
namespace {

constexpr double kWarmUpSteps = 50;
constexpr double kDecayShare = 0.7;  // Of the steps, over which the rate falls to zero.
// Thick shocks can be found and moved from afar; thin ones are accurate.
constexpr double kFirstViscosity = 5e-3;
constexpr double kAnnealShare = 0.8;

class Robust : public Method {
 public:
  Robust(const Problem& problem, const TrainOptions& options)
      : problem_(problem),
        options_(options),
        measurements_(problem),
        objective_(RobustObjective(problem, options)) {}

  const Objective& objective() const override { return objective_; }
  Traits traits() const override { return {.steps = options_.steps}; }

  // First layers that turn over throughout the region, and outputs near zero.
  std::vector<float> InitialParameters(Random random) const override {
    const ParameterLayout layout(objective_.ansatz);
    std::vector<float> parameters = layout.Blank();
    for (int index = 0; index < std::ssize(layout.layers); ++index) {
      const Layer& layer = layout.layers[index];
      const bool first = index <= layout.first_hidden;
      const bool last = index + 1 == std::ssize(layout.layers);
      const double glorot = std::sqrt(2.0 / (layer.inputs + layer.outputs));
      const double deviation = first ? 1 : (last ? 0.1 * glorot : glorot);
      std::generate_n(&parameters[layer.weights], (layer.inputs + first) * layer.outputs,
                      [&] { return deviation * random.Normal(); });
    }
    return parameters;
  }

  Planner Plan(std::span<const float> parameters) const override {
    const Predictor fields({objective_.ansatz, {{parameters.begin(), parameters.end()}}});
    return [this, collocation = CollocationSampler(problem_, fields)](int step, Random random,
                                                                      StepInput& input) {
      const double progress = static_cast<double>(step) / options_.steps;
      input.learning_rate = options_.learning_rate * std::min({(step + 1) / kWarmUpSteps, 1.0,
                                                               (1 - progress) / kDecayShare});
      const double first = std::max(kFirstViscosity, options_.viscosity);
      input.controls.resize(kControlCount);
      input.controls[kViscosity] =
          first * std::pow(options_.viscosity / first, std::min(1.0, progress / kAnnealShare));
      measurements_.Draw(random.Branch(kDataTerm), input.batches[kDataTerm]);
      if (input.batches.size() > kPhysicsTerm)
        collocation.Draw(options_.points, random.Branch(kPhysicsTerm), input.batches[kPhysicsTerm]);
    };
  }

 private:
  const Problem& problem_;
  TrainOptions options_;
  MeasurementSampler measurements_;
  Objective objective_;
};

}  // namespace

std::unique_ptr<Method> RobustMethod(const Problem& problem, const TrainOptions& options) {
  return std::make_unique<Robust>(problem, options);
}

}  // namespace transect
