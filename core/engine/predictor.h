#ifndef TRANSECT_CORE_ENGINE_PREDICTOR_H_
#define TRANSECT_CORE_ENGINE_PREDICTOR_H_

#include <memory>
#include <vector>

#include "core/network/ensemble.h"

namespace transect {

// Evaluates an ensemble in scaled units, on the fused CPU kernels. Thread-safe.
class Predictor {
 public:
  explicit Predictor(const Ensemble& ensemble);
  ~Predictor();

  // Maps coordinates, [axis][point], to the members' median of each field, [field][point]. A
  // point's result does not depend on the points that come with it.
  std::vector<std::vector<float>> Predict(const std::vector<std::vector<float>>& coordinates) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace transect

#endif  // TRANSECT_CORE_ENGINE_PREDICTOR_H_
