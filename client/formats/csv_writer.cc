#include "client/formats/csv_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/event/time.h"

namespace transect {
namespace {

// Room for any number or time, and its separator.
constexpr std::size_t kCellBytes = 32;
constexpr int kDigits = 9;

constexpr std::array kPowersOfTen = {1e0, 1e1, 1e2, 1e3,  1e4,  1e5,  1e6,
                                     1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13};

// As printf's %.9g. In the usual range the digits come from one multiplication, which is several
// times as fast as the library, and differs only in how it rounds a near tie.
char* WriteVariable(double value, char* out) {
  const double size = std::abs(value);
  if (size < 1e-4 || size >= 1e8) {
    return std::to_chars(out, out + kCellBytes, value, std::chars_format::general, kDigits).ptr;
  }
  int decimals = kDigits - 1;
  while (size * kPowersOfTen[decimals] >= 1e9 - 0.5) --decimals;
  while (size * kPowersOfTen[decimals + 1] < 1e9 - 0.5) ++decimals;
  std::array<char, kDigits> digits;
  std::to_chars(digits.begin(), digits.end(), std::lrint(size * kPowersOfTen[decimals]));

  if (value < 0) *out++ = '-';
  const int whole = kDigits - decimals;
  out = whole > 0 ? std::copy_n(digits.begin(), whole, out) : std::fill_n(out, 1, '0');
  *out++ = '.';
  out = std::copy(digits.begin() + std::max(whole, 0), digits.end(), std::fill_n(out, -whole, '0'));
  while (out[-1] == '0') --out;
  return out[-1] == '.' ? out - 1 : out;
}

std::string Header(const v1::Table& rows) {
  std::vector<std::string> headings;
  if (!rows.times().empty()) headings.emplace_back("t");
  for (const v1::Column& column : rows.columns()) {
    headings.push_back(column.unit().empty()
                           ? column.name()
                           : absl::StrCat(column.name(), " [", column.unit(), "]"));
  }
  return absl::StrJoin(headings, ",") + "\n";
}

}  // namespace

absl::StatusOr<std::string_view> CsvWriter::Format(const v1::Table& rows) {
  if (rows.columns().empty()) return std::string_view();
  const int count = rows.times().empty() ? rows.columns(0).values_size() : rows.times_size();
  std::vector<const double*> columns;
  int coordinates = rows.columns_size();
  for (const v1::Column& column : rows.columns()) {
    if (column.values_size() != count) {
      return absl::InternalError("the server sent columns of different lengths");
    }
    if (std::ranges::count(variables_, column.name()) > 0) {
      coordinates = std::min<int>(coordinates, columns.size());
    }
    columns.push_back(column.values().data());
  }

  const std::string header = std::exchange(header_written_, true) ? "" : Header(rows);
  const std::size_t room = header.size() + kCellBytes * (columns.size() + 1) * count;
  if (buffer_.size() < room) buffer_.resize(room);
  char* out = std::ranges::copy(header, buffer_.data()).out;
  std::string time;
  for (int row = 0; row < count; ++row) {
    if (!rows.times().empty()) {
      if (row == 0 || rows.times(row) != rows.times(row - 1)) time = FormatUtc(rows.times(row));
      out = std::ranges::copy(time, out).out;
      *out++ = ',';
    }
    for (int i = 0; i < columns.size(); ++i) {
      if (const double value = columns[i][row]; !std::isnan(value)) {
        out = i < coordinates ? std::to_chars(out, out + kCellBytes, value).ptr
                              : WriteVariable(value, out);
      }
      *out++ = ',';
    }
    out[-1] = '\n';
  }
  return std::string_view(buffer_.data(), out);
}

}  // namespace transect
