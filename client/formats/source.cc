#include "client/formats/source.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_cat.h"

namespace transect {

void RowLines::Add(std::int64_t line) {
  const std::int64_t row = size_++;
  if (!runs_.empty()) {
    Run& run = runs_.back();
    if (row == run.first_row + 1) run.stride = line - run.first_line;
    if (line == run.first_line + (row - run.first_row) * run.stride) return;
  }
  runs_.push_back({.first_row = row, .first_line = line, .stride = 0});
}

std::int64_t RowLines::operator[](std::int64_t row) const {
  const Run& run = *std::prev(std::ranges::upper_bound(runs_, row, {}, &Run::first_row));
  return run.first_line + (row - run.first_row) * run.stride;
}

std::string Source::Locate(const v1::InputError& error) const {
  const bool in_row = error.has_row() && error.row() >= 0 && error.row() < lines.size();
  return absl::StrCat(file, ":", in_row ? lines[error.row()] : header_line,
                      error.column().empty() ? "" : ": column ", error.column());
}

}  // namespace transect
