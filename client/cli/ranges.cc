#include "client/cli/ranges.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/formats/number.h"
#include "core/event/time.h"

namespace transect {
namespace {

// Two numbers, or else two times.
struct Range {
  std::string_view first;
  std::string_view last;
  bool is_time;
};

std::optional<Range> AsRange(std::string_view first, std::string_view last) {
  if (ParseNumber(first) && ParseNumber(last)) return Range{first, last, false};
  if (ParseUtc(first).ok() && ParseUtc(last).ok()) return Range{first, last, true};
  return std::nullopt;
}

std::optional<Range> SplitRange(std::string_view text, char separator) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != separator) continue;
    if (const auto range = AsRange(text.substr(0, i), text.substr(i + 1))) return range;
  }
  return std::nullopt;
}

// With its count forgotten, "...T13:05:40:...T13:06:20" would be 20 values up to 13:06.
bool SecondsTakenAsCount(std::string_view text, const Range& range) {
  return SplitRange(text, ':') &&
         std::ranges::count(range.first, ':') != std::ranges::count(range.last, ':');
}

}  // namespace

absl::StatusOr<v1::GridAxis> ParseGridAxis(std::string_view name, std::string_view text) {
  std::optional<Range> range = AsRange(text, text);
  std::int64_t count = 1;
  if (!range) {
    const std::size_t colon = text.rfind(':');
    const std::string_view ends = text.substr(0, colon);
    range = SplitRange(ends, ':');
    if (!(range ? !SecondsTakenAsCount(text, *range) : ends == ":") ||
        !absl::SimpleAtoi(text.substr(colon + 1), &count) || count < 1) {
      return absl::InvalidArgumentError(absl::StrCat(
          "--", name, " ", text, ": expected A:B:N for N values from A to B, ::N for N across the ",
          "domain, or one value; A and B are numbers or whole UTC times, and N is at least 1"));
    }
  }
  v1::GridAxis axis;
  axis.set_name(name);
  axis.set_count(count);
  if (range && range->is_time) {
    axis.set_first_time(*ParseUtc(range->first));
    axis.set_last_time(*ParseUtc(range->last));
  } else if (range) {
    axis.set_first(*ParseNumber(range->first));
    axis.set_last(*ParseNumber(range->last));
  }
  return axis;
}

absl::StatusOr<std::string> WindowAsToml(std::string_view text) {
  const std::optional<Range> range = SplitRange(text, '/');
  if (!range) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--window ", text, ": expected START/END, two numbers or two whole UTC times, as in ",
        "2015-10-16T13:05:40/2015-10-16T13:06:00"));
  }
  if (range->is_time) {
    return absl::StrFormat(R"(["%s", "%s"])", FormatUtc(*ParseUtc(range->first)),
                           FormatUtc(*ParseUtc(range->last)));
  }
  return absl::StrFormat("[%.17e, %.17e]", *ParseNumber(range->first), *ParseNumber(range->last));
}

}  // namespace transect
