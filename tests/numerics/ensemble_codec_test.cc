#include "core/model/ensemble_codec.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/engine/predictor.h"
#include "core/train/random.h"
#include "core/train/trainer.h"
#include "tests/numerics/sampled_problem.h"

namespace transect {
namespace {

std::vector<std::vector<float>> Points() { return {{0.1, 0.2, 0.15}, {0.3, 0.5, 0.9}}; }

Ensemble SmallEnsemble() {
  return Train(SampledProblem(ShockTube()),
               {.members = 3, .steps = 20, .points = 32, .architecture = {.width = 5, .depth = 2}},
               {})
      .value();
}

TEST(EnsembleCodecTest, ADecodedEnsemblePredictsTheSameBits) {
  const Ensemble ensemble = SmallEnsemble();
  EXPECT_EQ(Predictor(DecodeEnsemble(EncodeEnsemble(ensemble)).value()).Predict(Points()),
            Predictor(ensemble).Predict(Points()));
}

TEST(EnsembleCodecTest, RefusesParametersThatAreMissingOrNotFinite) {
  v1::Ensemble message = EncodeEnsemble(SmallEnsemble());
  message.mutable_members(1)->set_parameters(3, NAN);
  EXPECT_TRUE(absl::IsDataLoss(DecodeEnsemble(message).status()));
  message.mutable_members(1)->mutable_parameters()->Truncate(3);
  EXPECT_TRUE(absl::IsDataLoss(DecodeEnsemble(message).status()));
}

TEST(EnsembleCodecTest, MutatedMessagesAreRefusedOrSafeToEvaluate) {
  const std::string bytes = EncodeEnsemble(SmallEnsemble()).SerializeAsString();
  Random random(0);
  int refused = 0, evaluated = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string mutated = bytes;
    // The dimensions and formulas come first.
    for (int i = 0; i <= trial % 3; ++i) {
      mutated[static_cast<int>(random.Uniform(0, 400))] = static_cast<char>(random.Uniform(0, 40));
    }
    v1::Ensemble message;
    if (!message.ParseFromString(mutated)) continue;
    const absl::StatusOr<Ensemble> ensemble = DecodeEnsemble(message);
    if (!ensemble.ok()) {
      ++refused;
    } else {
      const std::vector<std::vector<float>> points(ensemble->ansatz.graph.axes(), Points()[0]);
      EXPECT_EQ(Predictor(*ensemble).Predict(points).size(), message.fields().size());
      ++evaluated;
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_GT(evaluated, 100);
}

}  // namespace
}  // namespace transect
