#ifndef TRANSECT_CORE_ENGINE_ENGINE_H_
#define TRANSECT_CORE_ENGINE_ENGINE_H_

#include <span>
#include <vector>

#include "core/network/ensemble.h"

namespace transect {

// What training minimises: the sum, over terms, of the mean loss of that term's batch of points.
struct Objective {
  Ansatz ansatz;
  std::vector<int> terms;  // Each one's loss at a point, as a node of the ansatz's graph.
};

// The points of one term, for one step.
struct Batch {
  int size() const { return static_cast<int>(coordinates[0].size()); }

  void Resize(int axes, int columns, int points) {
    coordinates.resize(axes);
    inputs.resize(columns);
    for (std::vector<float>& axis : coordinates) axis.resize(points);
    for (std::vector<float>& column : inputs) column.resize(points);
  }

  std::vector<std::vector<float>> coordinates;  // [axis][point]
  std::vector<std::vector<float>> inputs;       // [column][point], for Op::kInput.
};

struct LossAndGradient {
  std::vector<std::vector<float>> losses;  // [term][point]
  std::vector<float> gradient;             // Of the objective, as in ParameterLayout.
};

// Computes an objective's loss and gradient. One engine serves one caller at a time.
class Engine {
 public:
  virtual ~Engine() = default;

  // `batches` has one for each term, and `controls` are the values of Op::kControl. Reusing
  // `result` saves allocating it.
  virtual void Evaluate(std::span<const float> parameters, std::span<const float> controls,
                        std::span<const Batch> batches, LossAndGradient& result) = 0;
};

}  // namespace transect

#endif  // TRANSECT_CORE_ENGINE_ENGINE_H_
