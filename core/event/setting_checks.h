#ifndef TRANSECT_CORE_EVENT_SETTING_CHECKS_H_
#define TRANSECT_CORE_EVENT_SETTING_CHECKS_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace transect {

// The index of `value` among `choices`, in any letter case, or a SettingError that lists them.
absl::StatusOr<std::size_t> FindChoice(std::string_view key, std::string_view value,
                                       std::span<const std::string_view> choices);

// Why a name would not be safe to show in a list, a log or a terminal; nothing if it would be.
std::optional<std::string> NameProblem(std::string_view name, std::size_t longest = 200);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_SETTING_CHECKS_H_
