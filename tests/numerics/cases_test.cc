// The solvers that make the benchmarks' truth, against published exact states.

#include <gtest/gtest.h>

#include "bench/cases/generated_case.h"

namespace transect::bench {
namespace {

// `speed` picks a ray from the diaphragm.
void ExpectState(const GeneratedCase& tube, double speed, const State& expected, double tolerance) {
  const State state = tube.solution(0.1, 0.5 + 0.1 * speed);
  for (int i = 0; i < kVariables; ++i) {
    EXPECT_NEAR(state[i], expected[i], tolerance) << "variable " << i << " at " << speed;
  }
}

TEST(CasesTest, TheExactSolverGivesSodsStates) {
  const GeneratedCase tube = GenerateCase("shock-tube").value();
  ExpectState(tube, -1.19, {1, 0, 0, 0, 1}, 1e-6);
  ExpectState(tube, 0.92, {0.426319, 0.927453, 0, 0, 0.303130}, 1e-6);
  ExpectState(tube, 0.93, {0.265574, 0.927453, 0, 0, 0.303130}, 1e-6);
  ExpectState(tube, 1.75, {0.265574, 0.927453, 0, 0, 0.303130}, 1e-6);
  ExpectState(tube, 1.76, {0.125, 0, 0, 0, 0.1}, 1e-6);
}

TEST(CasesTest, TheFiniteVolumeSolverGivesBrioAndWusStates) {
  const GeneratedCase tube = GenerateCase("brio-wu").value();
  ExpectState(tube, -0.55, {0.67639, 0.63651, -0.23328, 0, 0.45751, 0.75, 0.58510}, 2e-3);
  ExpectState(tube, 0.2, {0.69686, 0.59867, -1.58319, 0, 0.51577, 0.75, -0.53409}, 2e-3);
  ExpectState(tube, 1.0, {0.23536, 0.59867, -1.58319, 0, 0.51577, 0.75, -0.53409}, 2e-3);
  ExpectState(tube, 2.5, {0.11699, -0.23995, -0.16703, 0, 0.08760, 0.75, -0.90244}, 2e-3);
}

}  // namespace
}  // namespace transect::bench
