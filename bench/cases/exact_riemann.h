#ifndef TRANSECT_BENCH_CASES_EXACT_RIEMANN_H_
#define TRANSECT_BENCH_CASES_EXACT_RIEMANN_H_

#include "bench/cases/solution.h"

namespace transect::bench {

// The exact flow of an ideal gas whose two states meet at x = 0 when t = 0, and do not part fast
// enough to leave a vacuum. The method is Godunov's: find the pressure at which the waves into
// either side give the same velocity.
Solution ExactRiemann(const State& left, const State& right, double gamma);

}  // namespace transect::bench

#endif  // TRANSECT_BENCH_CASES_EXACT_RIEMANN_H_
