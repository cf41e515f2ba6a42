#ifndef TRANSECT_BENCH_CASES_FINITE_VOLUME_H_
#define TRANSECT_BENCH_CASES_FINITE_VOLUME_H_

#include <functional>

#include "bench/cases/solution.h"

namespace transect::bench {

// The fastest that a signal moves along x, in either direction.
double SignalSpeed(const State& state, double gamma);

// Solves ideal MHD from t = 0 to `duration` on the periodic interval [0, 1), by the MUSCL-Hancock
// scheme with HLL fluxes. It shares no code with the equations that the networks learn.
Solution SimulatePeriodic(const std::function<State(double x)>& initial, double gamma,
                          double duration, int cells);

// The same scheme for two states that meet at x = 0 when t = 0.
Solution SimulateRiemann(const State& left, const State& right, double gamma, int cells);

}  // namespace transect::bench

#endif  // TRANSECT_BENCH_CASES_FINITE_VOLUME_H_
