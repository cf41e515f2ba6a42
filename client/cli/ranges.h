#ifndef TRANSECT_CLIENT_CLI_RANGES_H_
#define TRANSECT_CLIENT_CLI_RANGES_H_

// Ranges as typed on the command line. Their ends are numbers or UTC times, and a time may itself
// contain the separator.

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "transect/v1/model.pb.h"

namespace transect {

// From "A:B:N", "::N" or "A".
absl::StatusOr<v1::GridAxis> ParseGridAxis(std::string_view name, std::string_view text);

// From "START/END" to the TOML value of the key `window`.
absl::StatusOr<std::string> WindowAsToml(std::string_view text);

}  // namespace transect

#endif  // TRANSECT_CLIENT_CLI_RANGES_H_
