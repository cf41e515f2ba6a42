#include "core/event/setting_checks.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/event/input_error.h"

namespace transect {

absl::StatusOr<std::size_t> FindChoice(std::string_view key, std::string_view value,
                                       std::span<const std::string_view> choices) {
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (absl::EqualsIgnoreCase(value, choices[i])) return i;
  }
  return SettingError(
      key, absl::StrCat(Quoted(value), " is not supported; use ",
                        choices.size() > 1 ? "one of " : "", absl::StrJoin(choices, ", ")));
}

std::optional<std::string> NameProblem(std::string_view name, std::size_t longest) {
  if (name.size() > longest) {
    return absl::StrCat(Quoted(name), " is too long; use at most ", longest, " bytes");
  }
  unsigned char previous = 0;
  for (const unsigned char byte : name) {
    const bool upper_control = previous == 0xc2 && byte < 0xa0;  // U+0080 to U+009F in UTF-8.
    if (absl::ascii_iscntrl(byte) || upper_control) {
      return absl::StrCat(Quoted(name), " has a control character; use printable text");
    }
    previous = byte;
  }
  return std::nullopt;
}

}  // namespace transect
