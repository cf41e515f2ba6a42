#ifndef TRANSECT_TESTS_NUMERICS_SAMPLED_PROBLEM_H_
#define TRANSECT_TESTS_NUMERICS_SAMPLED_PROBLEM_H_

#include "bench/cases/generated_case.h"
#include "core/network/ensemble.h"
#include "core/train/problem.h"

namespace transect {

inline bench::GeneratedCase ShockTube() { return bench::GenerateCase("shock-tube").value(); }

// What the spacecraft of a gas-dynamic case measure, unscaled.
Problem SampledProblem(const bench::GeneratedCase& flow, int samples_per_track = 75);

// The mean absolute error of density, vx and pressure over the case's domain.
double MeanError(const bench::GeneratedCase& flow, const Ensemble& ensemble);

}  // namespace transect

#endif  // TRANSECT_TESTS_NUMERICS_SAMPLED_PROBLEM_H_
