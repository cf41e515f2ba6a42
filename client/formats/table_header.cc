#include "client/formats/table_header.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/formats/cell_splitter.h"
#include "core/event/columns.h"

namespace transect {
namespace {

Heading ParseHeading(std::string_view cell) {
  Heading heading;
  const std::size_t open = cell.find_first_of("[(");
  if (open != std::string_view::npos && open > 0 &&
      cell.back() == (cell[open] == '[' ? ']' : ')')) {
    heading.unit = TrimPadding(cell.substr(open + 1, cell.size() - open - 2));
    cell = TrimPadding(cell.substr(0, open));
  }
  const KnownColumn* column = FindColumn(cell);
  const bool is_spacecraft = absl::EqualsIgnoreCase(cell, kSpacecraftColumn);
  heading.known = column != nullptr || is_spacecraft;
  heading.name = column != nullptr ? column->name : is_spacecraft ? kSpacecraftColumn : cell;
  return heading;
}

// Blanks as the separator cut "vx [km / s]" into four.
std::vector<std::string> RejoinUnits(const std::vector<std::string_view>& words) {
  std::vector<std::string> cells;
  bool in_unit = false;
  for (const std::string_view word : words) {
    if (!cells.empty() && (in_unit || word.starts_with('[') || word.starts_with('('))) {
      absl::StrAppend(&cells.back(), " ", word);
    } else {
      cells.emplace_back(word);
    }
    if (const std::size_t last = word.find_last_of("[]()"); last != std::string_view::npos) {
      in_unit = word[last] == '[' || word[last] == '(';
    }
  }
  return cells;
}

}  // namespace

std::optional<TableHeader> ParseHeader(std::string_view line) {
  std::optional<TableHeader> best;
  for (const char separator : {',', ';', '\t', '|', CellSplitter::kBlanks}) {
    CellSplitter splitter(separator);
    if (splitter.Split(line) == CellSplitter::kOpenQuote) continue;
    TableHeader header{.separator = separator};
    if (separator == CellSplitter::kBlanks) {
      for (const std::string& cell : RejoinUnits(splitter.cells())) {
        header.headings.push_back(ParseHeading(cell));
      }
    } else {
      for (const auto cell : splitter.cells()) header.headings.push_back(ParseHeading(cell));
    }
    header.known_names = std::ranges::count_if(header.headings, &Heading::known);
    if (header.known_names > (best ? best->known_names : 1)) best = std::move(header);
  }
  return best;
}

}  // namespace transect
