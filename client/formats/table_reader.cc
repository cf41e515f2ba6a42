#include "client/formats/table_reader.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/event/input_error.h"
#include "core/status_macros.h"

namespace transect {
namespace {

// Not counting comments and blank lines.
constexpr int kMaxTitleLines = 100;
constexpr int kMaxLinesInRow = 100;

constexpr std::string_view kCaseOfTime =
    "; t is the time and T the temperature, so their letter case matters";

// A Markdown fence is what a table copied from a page has around it.
bool IsComment(std::string_view trimmed) {
  return trimmed.starts_with('#') || trimmed.starts_with("```");
}

// Whether `line` has something like a number in a known column of `header`.
bool IsDataFor(const TableHeader& header, std::string_view line) {
  CellSplitter splitter(header.separator);
  splitter.Split(line);
  for (int i = 0; i < std::min(splitter.cells().size(), header.headings.size()); ++i) {
    const std::string_view cell = splitter.cells()[i];
    const auto digit = cell.find_first_not_of("+-.");
    if (header.headings[i].known && digit < cell.size() && absl::ascii_isdigit(cell[digit])) {
      return true;
    }
  }
  return false;
}

}  // namespace

TableReader::TableReader(LineReader lines) : lines_(std::move(lines)) {}

absl::StatusOr<TableReader> TableReader::Open(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path));
  TableReader table(std::move(lines));
  RETURN_IF_ERROR(table.FindHeader());
  table.splitter_ = CellSplitter(table.header_.separator);
  for (int i = 0; i < table.header_.headings.size(); ++i) {
    if (!table.header_.headings[i].name.empty()) table.named_width_ = i + 1;
  }
  return table;
}

// A title may mention t and x too, so the header is the line above the data that has the most known
// names. It may be a comment, as NumPy writes it, but only for want of a line that is not.
absl::Status TableReader::FindHeader() {
  std::optional<Line> first;
  std::pair<bool, int> best_rank = {false, 0};
  for (int titles = 0; titles <= kMaxTitleLines;) {
    ASSIGN_OR_RETURN(const bool more, lines_.Next());
    if (!more) break;
    const std::string_view text = lines_.line();
    if (line_ == 0 && absl::StrContains(text, '\0')) {
      return LineError(name(), lines_.number(),
                       "the file is binary or UTF-16; save the table as CSV, in UTF-8");
    }
    const std::string_view trimmed = TrimPadding(text);
    if (trimmed.empty()) continue;
    const bool comment = IsComment(trimmed);
    if (!first && !comment) first = {std::string(trimmed), lines_.number()};
    const bool data = line_ > 0 && !trimmed.starts_with("# ") && IsDataFor(header_, text);
    std::optional<TableHeader> header;
    if (!data) header = ParseHeader(comment ? trimmed.substr(1) : text);
    if (header && std::pair(!comment, header->known_names) >= best_rank) {
      best_rank = {!comment, header->known_names};
      header_ = *std::move(header);
      header_text_ = text;
      line_ = lines_.number();
      read_ahead_.clear();
    } else if (line_ > 0 && (data || !comment)) {
      read_ahead_.push_back({std::string(text), lines_.number()});
    }
    if (data && !comment) break;
    if (data || !comment) ++titles;
  }
  if (line_ > 0) return absl::OkStatus();
  constexpr std::string_view kAdvice = "a table starts with its column names, as in t,x,rho,vx,p";
  if (!first) return LineError(name(), 1, absl::StrCat("the file is empty; ", kAdvice));
  return LineError(name(), first->number,
                   absl::StrCat("found no header, but ", Quoted(first->text), "; ", kAdvice));
}

absl::StatusOr<int> TableReader::Find(std::string_view column) const {
  const std::vector<Heading>& headings = header_.headings;
  const auto found = std::ranges::find(headings, column, &Heading::name);
  if (found == headings.end()) {
    const bool capital = column == "t" && std::ranges::count(headings, "T", &Heading::name) > 0;
    return Error(absl::StrCat("the header ", Quoted(header_text_), " has no column ", column,
                              capital ? kCaseOfTime : "; add it, or rename the one that holds it"));
  }
  if (const auto again = std::ranges::find(found + 1, headings.end(), column, &Heading::name);
      again != headings.end()) {
    return Error(absl::StrCat("columns ", found - headings.begin() + 1, " and ",
                              again - headings.begin() + 1, " are both called ", column,
                              absl::EqualsIgnoreCase(column, "t") ? kCaseOfTime : "; keep one"));
  }
  return found - headings.begin();
}

absl::StatusOr<bool> TableReader::NextLine(std::string_view& text, std::int64_t& number) {
  if (read_ahead_.empty()) {
    absl::StatusOr<bool> more = lines_.Next();
    text = lines_.line();
    number = lines_.number();
    return more;
  }
  replayed_line_ = std::move(read_ahead_.front().text);
  text = replayed_line_;
  number = read_ahead_.front().number;
  read_ahead_.pop_front();
  return true;
}

absl::Status TableReader::SplitRow(std::string_view text) {
  CellSplitter::Outcome outcome = splitter_.Split(text);
  if (outcome != CellSplitter::kOpenQuote) return absl::OkStatus();
  joined_lines_ = text;
  for (int lines = 1; outcome == CellSplitter::kOpenQuote && lines < kMaxLinesInRow; ++lines) {
    std::int64_t number = 0;
    ASSIGN_OR_RETURN(const bool more, NextLine(text, number));
    if (!more || joined_lines_.size() > LineReader::kMaxLineBytes) break;
    absl::StrAppend(&joined_lines_, "\n", text);
    outcome = splitter_.Split(joined_lines_);
  }
  if (outcome == CellSplitter::kComplete) return absl::OkStatus();
  return Error(
      "a cell opens a quote and does not close it; add the other quote or remove this one");
}

absl::Status TableReader::CheckWidth() const {
  const std::vector<std::string_view>& cells = splitter_.cells();
  int width = cells.size();
  while (width > header_.headings.size() && cells[width - 1].empty()) --width;
  if (width >= named_width_ && width <= header_.headings.size()) return absl::OkStatus();
  std::string_view advice = "keep the separator of an empty cell";
  if (header_.separator == CellSplitter::kBlanks) {
    advice = "between spaces, write nan for an empty cell and T between date and time";
  } else if (width > named_width_) {
    advice = header_.separator == ',' ? "with decimal commas, separate the cells by semicolons"
                                      : "give every column a name";
  }
  return Error(absl::StrCat("the row has ", width, width == 1 ? " cell" : " cells",
                            ", but the header has ", named_width_, "; ", advice));
}

absl::StatusOr<bool> TableReader::Next() {
  while (true) {
    std::string_view text;
    std::int64_t number = 0;
    ASSIGN_OR_RETURN(const bool more, NextLine(text, number));
    if (!more && rows_ == 0) return Error("the table has a header but no rows");
    if (!more) return false;
    const std::string_view trimmed = TrimPadding(text);
    const bool label = hash_labels_ && trimmed.size() > 1 && trimmed[0] == '#' &&
                       trimmed[1] != ' ' && absl::StrContains(trimmed, header_.separator);
    if ((IsComment(trimmed) && !label) || text == header_text_) continue;
    const std::int64_t previous = std::exchange(line_, number);
    RETURN_IF_ERROR(SplitRow(text));
    if (std::ranges::all_of(splitter_.cells(), &std::string_view::empty)) {
      line_ = previous;
      continue;
    }
    RETURN_IF_ERROR(CheckWidth());
    ++rows_;
    return true;
  }
}

}  // namespace transect
