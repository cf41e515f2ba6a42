#include "client/formats/cell_splitter.h"

#include "absl/strings/strip.h"

namespace transect {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00a0";

bool IsBlank(char character) { return character == ' ' || character == '\t'; }
bool IsPadding(char character) { return IsBlank(character) || character == '\0'; }

// In `text`, which starts with a quote.
std::size_t FindClosingQuote(std::string_view text) {
  std::size_t quote = text.find('"', 1);
  while (quote != std::string_view::npos && text.substr(quote + 1).starts_with('"')) {
    quote = text.find('"', quote + 2);
  }
  return quote;
}

}  // namespace

std::string_view TrimPadding(std::string_view text) {
  // Nearly every cell is bare, and both ends of a no-break space are beyond ASCII.
  const auto is_bare = [](char end) { return end > ' ' && end <= '~'; };
  if (text.empty() || (is_bare(text.front()) && is_bare(text.back()))) return text;
  do {
    while (!text.empty() && IsPadding(text.front())) text.remove_prefix(1);
    while (!text.empty() && IsPadding(text.back())) text.remove_suffix(1);
  } while (absl::ConsumePrefix(&text, kNoBreakSpace) || absl::ConsumeSuffix(&text, kNoBreakSpace));
  return text;
}

std::size_t CellSplitter::FindSeparator(std::string_view text) const {
  const char also = separator_ == kBlanks ? '\t' : separator_;
  std::size_t end = 0;
  while (end < text.size() && text[end] != separator_ && text[end] != also) ++end;
  return end;
}

std::string_view CellSplitter::Unquote(std::string_view content) {
  if (content.find('"') == std::string_view::npos) return content;
  const std::size_t start = unquoted_.size();
  for (std::size_t i = 0; i < content.size(); i += content[i] == '"' ? 2 : 1) {
    unquoted_ += content[i];
  }
  return std::string_view(unquoted_).substr(start);
}

CellSplitter::Outcome CellSplitter::Split(std::string_view row) {
  cells_.clear();
  unquoted_.clear();
  unquoted_.reserve(row.size());  // So that views of it stay valid as it grows.
  if (separator_ == kBlanks) row = TrimPadding(row);
  Outcome outcome = kComplete;
  while (true) {
    while (!row.empty() && IsBlank(row[0]) && (row[0] != '\t' || separator_ != '\t')) {
      row.remove_prefix(1);
    }
    const std::size_t quote = row.starts_with('"') ? FindClosingQuote(row) : 0;
    if (quote == std::string_view::npos) return outcome == kComplete ? kOpenQuote : outcome;
    const std::size_t end = quote + FindSeparator(row.substr(quote));
    std::string_view cell = TrimPadding(row.substr(0, end));
    if (quote > 0 && cell.size() == quote + 1) {
      cell = TrimPadding(Unquote(cell.substr(1, quote - 1)));
    } else if (quote > 0) {
      outcome = kStrayQuote;
    }
    cells_.push_back(cell);
    if (end == row.size()) return outcome;
    row.remove_prefix(end + 1);
  }
}

}  // namespace transect
