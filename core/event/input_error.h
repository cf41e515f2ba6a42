#ifndef TRANSECT_CORE_EVENT_INPUT_ERROR_H_
#define TRANSECT_CORE_EVENT_INPUT_ERROR_H_

#include <cstdint>
#include <optional>
#include <string>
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

// The error of one setting, named by its dotted key.
absl::Status SettingError(std::string_view key, std::string_view reason);

// The error of a table, or of one of its columns, rows or cells.
absl::Status TableError(std::string_view column, std::optional<std::int64_t> row,
                        std::string_view reason);

// Adds the series to the place that a TableError names. Passes any other status on.
absl::Status InSeries(std::int64_t series, const absl::Status& status);

// A user's text as it may stand in a message: quoted, escaped, and cut short if it is long.
std::string Quoted(std::string_view text);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_INPUT_ERROR_H_
