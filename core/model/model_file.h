#ifndef TRANSECT_CORE_MODEL_MODEL_FILE_H_
#define TRANSECT_CORE_MODEL_MODEL_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "transect/v1/model.pb.h"

namespace transect {

// The layout is in docs/model-format.md.
inline constexpr std::uint32_t kModelFormatVersion = 1;

std::string EncodeModelFile(const v1::Model& model);

// A damaged file gives DataLoss, and a sound one in a newer format FailedPrecondition.
absl::StatusOr<v1::Model> DecodeModelFile(std::string_view bytes);

}  // namespace transect

#endif  // TRANSECT_CORE_MODEL_MODEL_FILE_H_
