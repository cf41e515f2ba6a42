#ifndef TRANSECT_CORE_EVENT_INPUT_ERROR_H_
#define TRANSECT_CORE_EVENT_INPUT_ERROR_H_

#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "transect/v1/series.pb.h"

namespace transect {

// The key of an InputError, both as a status payload and as gRPC trailing metadata.
inline constexpr std::string_view kInputErrorKey = "transect-input-error-bin";

// An InvalidArgument status whose message gives the place and the reason, and which carries `error`
// so that a client can name the file and line instead.
absl::Status InputErrorStatus(const v1::InputError& error);

std::optional<v1::InputError> FindInputError(const absl::Status& status);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_INPUT_ERROR_H_
