#ifndef TRANSECT_BENCH_CASES_SOLUTION_H_
#define TRANSECT_BENCH_CASES_SOLUTION_H_

#include <array>
#include <functional>

namespace transect::bench {

enum Variable { kRho, kVx, kVy, kVz, kP, kBx, kBy, kBz, kVariables };

// In code units.
using State = std::array<double, kVariables>;

// A flow in one space dimension, known at every time and place of interest.
using Solution = std::function<State(double t, double x)>;

}  // namespace transect::bench

#endif  // TRANSECT_BENCH_CASES_SOLUTION_H_
