#include "client/formats/number.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <limits>
#include <system_error>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/event/input_error.h"

namespace transect {
namespace {

constexpr std::string_view kUnicodeMinus = "\u2212";

std::optional<double> ParseExactly(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<double> ParseRespelled(std::string_view text, char decimal_mark) {
  std::array<char, 128> plain;
  if (text.size() > plain.size()) return std::nullopt;
  if (!text.starts_with("+-")) absl::ConsumePrefix(&text, "+");
  std::size_t size = 0;
  while (!text.empty()) {
    const bool minus = text.starts_with(kUnicodeMinus);
    char character = minus ? '-' : text[0];
    text.remove_prefix(minus ? kUnicodeMinus.size() : 1);
    if (character == 'D' || character == 'd') character = 'e';
    plain[size++] = character == decimal_mark ? '.' : character;
  }
  return ParseExactly({plain.data(), size});
}

// For a valid number with a comma, such as "-12,345".
bool MayMarkThousands(std::string_view cell) {
  cell.remove_prefix(cell.find_first_of("0123456789,"));
  const std::size_t comma = cell.find(',');
  return comma >= 1 && comma <= 3 && cell[0] != '0' && cell.size() == comma + 4 &&
         std::ranges::all_of(cell.substr(comma + 1), absl::ascii_isdigit);
}

bool IsNotMeasured(std::string_view cell) {
  if (cell.starts_with('-')) return absl::EqualsIgnoreCase(cell, "-nan");  // As printf writes it.
  return cell.empty() || absl::EqualsIgnoreCase(cell, "nan") || cell == "NA";
}

absl::Status NotANumber(std::string_view cell) {
  const bool grouped = std::ranges::count(cell, ',') + std::ranges::count(cell, '.') > 1 &&
                       cell.find_first_not_of("0123456789+-,.") == std::string_view::npos;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(cell), " is not a finite number; ",
                   grouped ? "write it without thousands separators" : "write one such as -1.5e3"));
}

}  // namespace

std::optional<double> ParseNumber(std::string_view text) { return ParseRespelled(text, '.'); }

absl::StatusOr<double> NumberReader::Read(std::string_view cell) {
  if (saw_point_) {
    if (const std::optional<double> value = ParseExactly(cell)) return *value;
  }
  return ReadUnusual(cell);
}

absl::StatusOr<double> NumberReader::ReadUnusual(std::string_view cell) {
  if (IsNotMeasured(cell)) return std::numeric_limits<double>::quiet_NaN();
  const std::optional<double> value = ParseRespelled(cell, ',');
  if (!value) return NotANumber(cell);
  const bool comma = absl::StrContains(cell, ',');
  saw_comma_ |= comma;
  saw_point_ |= absl::StrContains(cell, '.');
  if (saw_point_ && saw_comma_) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(cell),
                     comma ? " has a comma, but earlier numbers have a point"
                           : " has a point, but earlier numbers have a comma",
                     "; use one decimal mark throughout, and no thousands separators"));
  }
  if (comma && !comma_is_decimal_) comma_is_decimal_ = !MayMarkThousands(cell);
  return *value;
}

}  // namespace transect
