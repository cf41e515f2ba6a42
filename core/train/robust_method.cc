#include "core/train/robust_method.h"

#include <algorithm>
#include <cmath>

#include "core/network/parameter_layout.h"
#include "core/train/collocation_sampler.h"
#include "core/train/front_sampler.h"
#include "core/train/measurement_sampler.h"
#include "core/train/robust_objective.h"

namespace transect {
namespace {

constexpr double kWarmUpSteps = 50;
constexpr double kDecayShare = 0.7;   // Of the steps, over which the rate falls to zero.
constexpr double kAnnealShare = 0.6;  // Of the steps, over which the two below fall.
// Thick shocks can be found and moved from afar; thin ones are accurate.
constexpr double kFirstViscosity = 3e-3;
// A strong preference for plateaus finds them; a weak one lets the samples set their levels.
constexpr double kFirstVariationWeight = 0.09;
constexpr double kLastVariationWeight = 0.018;
constexpr double kVariationWeightPerNoise = 0.8;

// Goes geometrically from `first` to `last` as `share` goes from 0 to 1.
double Anneal(double first, double last, double share) {
  constexpr double kLeastRatio = 1e-3;  // So that the way to zero is gradual too.
  return share < 1 ? first * std::pow(std::max(last / first, kLeastRatio), share) : last;
}

class Robust : public Method {
 public:
  Robust(const Problem& problem, const TrainOptions& options)
      : problem_(problem),
        options_(options),
        statistics_(DescribeSamples(problem)),
        measurements_(problem),
        fronts_(problem, statistics_),
        objective_(RobustObjective(problem, statistics_, options)) {}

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
      Schedule(step, input);
      measurements_.Draw(random.Branch(kDataTerm), input.batches[kDataTerm]);
      fronts_.Append(random.Branch(kDataTerm).Branch(0), input.batches[kDataTerm]);
      if (input.batches.size() > kPhysicsTerm) {
        collocation.Draw(options_.points, random.Branch(kPhysicsTerm), input.batches[kPhysicsTerm]);
      }
    };
  }

 private:
  void Schedule(int step, StepInput& input) const {
    const double progress = static_cast<double>(step) / options_.steps;
    input.learning_rate = options_.learning_rate *
                          std::min({(step + 1) / kWarmUpSteps, 1.0, (1 - progress) / kDecayShare});
    const double annealed = std::min(1.0, progress / kAnnealShare);
    // Noise hides where exactly a front is, and calls for more smoothing between the fronts.
    const double viscosity = options_.viscosity * std::sqrt(Distrust(statistics_));
    const double variation =
        std::min(kFirstVariationWeight,
                 kLastVariationWeight + kVariationWeightPerNoise * statistics_.noisiness);
    input.controls.resize(kControlCount);
    input.controls[kViscosity] = Anneal(std::max(kFirstViscosity, viscosity), viscosity, annealed);
    input.controls[kVariationWeight] =
        statistics_.flatness * Anneal(kFirstVariationWeight, variation, annealed);
  }

  const Problem& problem_;
  TrainOptions options_;
  EventStatistics statistics_;
  MeasurementSampler measurements_;
  FrontSampler fronts_;
  Objective objective_;
};

}  // namespace

std::unique_ptr<Method> RobustMethod(const Problem& problem, const TrainOptions& options) {
  return std::make_unique<Robust>(problem, options);
}

}  // namespace transect
