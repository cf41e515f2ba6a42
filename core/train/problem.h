#ifndef TRANSECT_CORE_TRAIN_PROBLEM_H_
#define TRANSECT_CORE_TRAIN_PROBLEM_H_

#include <array>
#include <string>
#include <vector>

namespace transect {

struct Interval {
  double low = 0;
  double high = 0;

  double center() const { return (low + high) / 2; }
  double length() const { return high - low; }
};

// An event as training sees it: dimensionless, with magnetic pressure B^2/2, in a frame where the
// plasma is on average at rest, and scaled so that density, signal speeds and the size of the
// region are of order 1. Axis 0 is time and the rest are space. Fields are in the order of the
// physics (core/physics/physics.h), with vectors along the structure's axes.
struct Problem {
  std::string physics;
  double gamma = 5.0 / 3;

  // Where the equations are imposed, an interval for each axis. It covers the model's domain and
  // the samples. The box moves: at time t it is displaced by drift[axis] * t; drift[0] is 0.
  std::vector<Interval> region;
  std::vector<double> drift;

  // [field]: whether the network models it. One that it does not is zero everywhere.
  std::vector<bool> solved;

  // [axis][sample], with each spacecraft's samples together and in order of time.
  std::vector<std::vector<float>> coordinates;
  // [sample]: which spacecraft took it, counted from 0.
  std::vector<int> spacecraft;
  // [field][sample]; NaN where not measured. A field never measured may have no elements at all.
  // Vectors are along `measurement_axes`, since a sample may lack one of those components.
  std::vector<std::vector<float>> measurements;
  // Row i is the direction of a measured vector's component i, in the structure's axes.
  std::array<std::array<double, 3>, 3> measurement_axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_PROBLEM_H_
