#ifndef TRANSECT_CORE_TRAIN_METHOD_H_
#define TRANSECT_CORE_TRAIN_METHOD_H_

#include <functional>
#include <span>
#include <vector>

#include "core/engine/engine.h"
#include "core/train/random.h"

namespace transect {

// An objective's terms. There is no physics term when its weight is zero.
enum Term { kDataTerm, kPhysicsTerm };

// What one step of one member works with.
struct StepInput {
  double learning_rate = 0;
  std::vector<float> controls;
  std::vector<Batch> batches;  // [term]
};

// A recipe for fitting a network to a problem: what to minimise, from where, and on which points at
// which rate. Immutable, so members share it. The problem must outlive it.
class Method {
 public:
  // Fills in a step's input, given its number and its own random numbers.
  using Planner = std::function<void(int step, Random random, StepInput& input)>;

  struct Traits {
    int steps = 0;
    float adam_epsilon = 1e-8F;
    bool keep_lowest_loss = false;  // Else the result is the last step's parameters.
  };

  virtual ~Method() = default;

  virtual const Objective& objective() const = 0;
  virtual Traits traits() const = 0;
  virtual std::vector<float> InitialParameters(Random random) const = 0;

  // Plans the next few dozen steps of a member that now has these parameters. Since that is all
  // that a plan depends on, training can stop and resume between plans.
  virtual Planner Plan(std::span<const float> parameters) const = 0;
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_METHOD_H_
