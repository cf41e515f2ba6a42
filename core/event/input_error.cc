#include "core/event/input_error.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/cord.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace transect {

absl::Status InputErrorStatus(const v1::InputError& error) {
  std::vector<std::string> place;
  if (!error.key().empty()) place.push_back(error.key());
  if (error.has_series()) place.push_back(absl::StrCat("series ", error.series()));
  if (error.has_row()) place.push_back(absl::StrCat("row ", error.row()));
  if (!error.column().empty()) place.push_back(absl::StrCat("column ", Quoted(error.column())));
  absl::Status status = absl::InvalidArgumentError(
      absl::StrCat(absl::StrJoin(place, ", "), place.empty() ? "" : ": ", error.reason()));
  status.SetPayload(kInputErrorKey, error.SerializeAsCord());
  return status;
}

std::optional<v1::InputError> FindInputError(const absl::Status& status) {
  const std::optional<absl::Cord> payload = status.GetPayload(kInputErrorKey);
  v1::InputError error;
  if (!payload || !error.ParseFromString(*payload)) return std::nullopt;
  return error;
}

absl::Status SettingError(std::string_view key, std::string_view reason) {
  v1::InputError error;
  error.set_key(key);
  error.set_reason(reason);
  return InputErrorStatus(error);
}

absl::Status TableError(std::string_view column, std::optional<std::int64_t> row,
                        std::string_view reason) {
  v1::InputError error;
  error.set_column(column);
  if (row) error.set_row(*row);
  error.set_reason(reason);
  return InputErrorStatus(error);
}

absl::Status InSeries(std::int64_t series, const absl::Status& status) {
  std::optional<v1::InputError> error = FindInputError(status);
  if (!error || !error->key().empty()) return status;
  error->set_series(series);
  return InputErrorStatus(*error);
}

std::string Quoted(std::string_view text) {
  constexpr std::size_t kLongest = 48;
  return absl::StrCat("\"", absl::CHexEscape(text.substr(0, kLongest)),
                      text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace transect
