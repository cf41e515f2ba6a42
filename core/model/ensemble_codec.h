#ifndef TRANSECT_CORE_MODEL_ENSEMBLE_CODEC_H_
#define TRANSECT_CORE_MODEL_ENSEMBLE_CODEC_H_

#include "absl/status/statusor.h"
#include "core/network/ensemble.h"
#include "transect/v1/network.pb.h"

namespace transect {

// Keeps only the formulas that evaluation needs.
v1::Ensemble EncodeEnsemble(const Ensemble& ensemble);

// Gives DataLoss unless the result is safe to evaluate.
absl::StatusOr<Ensemble> DecodeEnsemble(const v1::Ensemble& message);

}  // namespace transect

#endif  // TRANSECT_CORE_MODEL_ENSEMBLE_CODEC_H_
