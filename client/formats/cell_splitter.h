#ifndef TRANSECT_CLIENT_FORMATS_CELL_SPLITTER_H_
#define TRANSECT_CLIENT_FORMATS_CELL_SPLITTER_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace transect {

// Drops spaces, tabs, NULs and no-break spaces from both ends.
std::string_view TrimPadding(std::string_view text);

// Cuts a row of a delimited table into cells, without their quotes (RFC 4180) or padding. A quote
// inside an unquoted cell is an ordinary character. Not thread-safe.
class CellSplitter {
 public:
  // As the separator, stands for any run of spaces and tabs.
  static constexpr char kBlanks = ' ';

  enum Outcome {
    kComplete,
    kOpenQuote,   // The row goes on in the next line.
    kStrayQuote,  // Text follows a closing quote, so that cell was taken as it stands.
  };

  explicit CellSplitter(char separator) : separator_(separator) {}

  Outcome Split(std::string_view row);

  // Valid until the next Split, while `row` lasts and this object is not moved.
  const std::vector<std::string_view>& cells() const { return cells_; }
  char separator() const { return separator_; }

 private:
  std::size_t FindSeparator(std::string_view text) const;
  std::string_view Unquote(std::string_view content);

  char separator_;
  std::vector<std::string_view> cells_;
  std::string unquoted_;  // Holds the cells that had doubled quotes.
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_CELL_SPLITTER_H_
