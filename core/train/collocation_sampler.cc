#include "core/train/collocation_sampler.h"

#include <cmath>

namespace transect {

void DrawCollocationPoints(const Problem& problem, int count, Random random, Batch& batch) {
  const int axes = static_cast<int>(problem.region.size());
  // Roberts' sequence steps by the inverse powers of the root of x^(axes + 1) = x + 1.
  double root = 2;
  for (int i = 0; i < 20; ++i) root = std::pow(1 + root, 1.0 / (axes + 1));
  batch.coordinates.resize(axes);
  for (int axis = 0; axis < axes; ++axis) {
    const double step = std::pow(root, -(axis + 1));
    const Interval& interval = problem.region[axis];
    double fraction = random.Uniform();
    batch.coordinates[axis].resize(count);
    for (int i = 0; i < count; ++i) {
      fraction += step - (fraction + step >= 1);
      batch.coordinates[axis][i] = interval.low + fraction * interval.length() +
                                   problem.drift[axis] * batch.coordinates[0][i];
    }
  }
}

}  // namespace transect
