#include "core/train/paper_method.h"

#include <algorithm>
#include <cmath>

#include "core/network/parameter_layout.h"
#include "core/physics/equation_options.h"
#include "core/physics/physics.h"
#include "core/train/formulas.h"
#include "core/train/measurement_sampler.h"

namespace transect {
namespace {

struct Stage {
  int end;  // The step at which the next begins.
  int points;
  double rate_factor;
};

std::vector<Stage> PublishedStages(const Problem& problem) {
  struct Plan {
    int warm_up_steps, stage_steps, first_side, side_increment;
    double decay, lowest_rate_factor;
  };
  const Plan plan = problem.physics == "euler" ? Plan{22500, 22500, 25, 5, 2.0 / 3, 0.4}
                                               : Plan{15000, 24000, 30, 7, 3.0 / 4, 0.2};
  // 85^2 points for a duration of a quarter of the length, and as densely for a shorter one.
  const double aspect = problem.region[0].length() / problem.region[1].length();
  const int last_side =
      static_cast<int>(std::clamp(std::ceil(85 * std::sqrt(aspect / 0.25)), 30.0, 85.0));

  std::vector<Stage> stages = {{plan.warm_up_steps, 20 * 20, 1}};
  const auto add = [&](int side, double rate_factor) {
    stages.push_back({stages.back().end + plan.stage_steps, side * side, rate_factor});
  };
  for (int side = plan.first_side; side < last_side; side += plan.side_increment) add(side, 1);
  add(last_side, 1);
  while (stages.back().rate_factor * plan.decay >= plan.lowest_rate_factor) {
    add(last_side, stages.back().rate_factor * plan.decay);
  }
  return stages;
}

// One point in each of `count` slices of every axis.
void DrawLatinHypercube(const Problem& problem, int count, Random random, Batch& batch) {
  batch.Resize(static_cast<int>(problem.region.size()), 0, count);
  for (size_t axis = 0; axis < problem.region.size(); ++axis) {
    std::vector<float>& values = batch.coordinates[axis];
    const Interval& interval = problem.region[axis];

    for (int i = 0; i < count; ++i) {
      values[i] = interval.low + interval.length() * (i + random.Uniform()) / count;
      if (axis > 0) std::swap(values[i], values[static_cast<int>(random.Uniform() * (i + 1))]);
    }
    for (int i = 0; i < count; ++i) values[i] += problem.drift[axis] * batch.coordinates[0][i];
  }
}

class Paper : public Method {
 public:
  Paper(const Problem& problem, const TrainOptions& options)
      : problem_(problem),
        options_(options),
        stages_(PublishedStages(problem)),
        measurements_(problem) {
    Ansatz& ansatz = objective_.ansatz = {.architecture = options.architecture,
                                          .graph = Graph(static_cast<int>(problem.region.size()))};
    Graph& graph = ansatz.graph;
    for (int axis = 0; axis < graph.axes(); ++axis) {
      ansatz.features.push_back(graph.Insert({Op::kCoordinate, axis}));
    }
    const std::vector<Expr> fields =
        AddFields(problem, [](int, Expr output) { return output; }, ansatz);
    std::vector<Expr> terms = {DataLoss(
        problem, fields,
        [](int, Expr predicted, Expr measured) { return Square(predicted - measured); }, graph)};
    if (options.physics_weight > 0) {
      const EquationOptions equations = {options.equation_form, problem.gamma, options.viscosity};
      terms.push_back(options.physics_weight *
                      SumOfSquares(FindPhysics(problem.physics)->residuals(fields, equations)));
    }
    objective_.terms = NodesIn(graph, terms);
  }

  const Objective& objective() const override { return objective_; }

  Traits traits() const override {
    return {
        .steps = options_.steps == TrainOptions::kScheduled ? stages_.back().end : options_.steps,
        .adam_epsilon = 1e-4F,
        .keep_lowest_loss = true};
  }

  // Glorot's uniform weights and zero biases, which are Keras's defaults.
  std::vector<float> InitialParameters(Random random) const override {
    const ParameterLayout layout(objective_.ansatz);
    std::vector<float> parameters = layout.Blank();
    for (const Layer& layer : layout.layers) {
      const double limit = std::sqrt(6.0 / (layer.inputs + layer.outputs));
      std::generate_n(&parameters[layer.weights], layer.inputs * layer.outputs,
                      [&] { return random.Uniform(-limit, limit); });
    }
    return parameters;
  }

  Planner Plan(std::span<const float> /*parameters*/) const override {
    return [this](int step, Random random, StepInput& input) {
      const std::int64_t published_step = std::int64_t{step} * stages_.back().end / traits().steps;
      const Stage& stage = *std::ranges::upper_bound(stages_, published_step, {}, &Stage::end);
      input.learning_rate = options_.learning_rate * stage.rate_factor;
      measurements_.Draw(random.Branch(kDataTerm), input.batches[kDataTerm]);
      if (input.batches.size() <= kPhysicsTerm) return;

      Batch& batch = input.batches[kPhysicsTerm];
      DrawLatinHypercube(
          problem_, options_.points == TrainOptions::kScheduled ? stage.points : options_.points,
          random.Branch(kPhysicsTerm), batch);
      for (size_t axis = 0; axis < batch.coordinates.size(); ++axis) {
        const std::vector<float>& samples = input.batches[kDataTerm].coordinates[axis];
        batch.coordinates[axis].insert(batch.coordinates[axis].end(), samples.begin(),
                                       samples.end());
      }
    };
  }

 private:
  const Problem& problem_;
  TrainOptions options_;
  std::vector<Stage> stages_;
  MeasurementSampler measurements_;
  Objective objective_;
};

}  // namespace

std::unique_ptr<Method> PaperMethod(const Problem& problem, const TrainOptions& options) {
  return std::make_unique<Paper>(problem, options);
}

}  // namespace transect
