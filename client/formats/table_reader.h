#ifndef TRANSECT_CLIENT_FORMATS_TABLE_READER_H_
#define TRANSECT_CLIENT_FORMATS_TABLE_READER_H_

#include <cstdint>
#include <deque>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/formats/cell_splitter.h"
#include "client/formats/line_reader.h"
#include "client/formats/table_header.h"

namespace transect {

// Reads a delimited table as rows of text, in constant memory. It finds the header below any title,
// and passes over comments, blank rows and repeats of the header. Not thread-safe.
class TableReader {
 public:
  // Reads as far as the header. The path "-" is standard input.
  static absl::StatusOr<TableReader> Open(const std::filesystem::path& path);

  const std::string& name() const { return lines_.name(); }
  const TableHeader& header() const { return header_; }

  // The place of the one column called `column`, which is a known name.
  absl::StatusOr<int> Find(std::string_view column) const;

  // For a table whose first column is free text: from now on "#1" starts a row, and only "# " a
  // comment.
  void AllowHashLabels() { hash_labels_ = true; }

  // Moves to the next row; false at the end. A ragged row is an error, and so is a table with none.
  absl::StatusOr<bool> Next();

  // A cell of the row, or nothing where it stops short of unnamed columns. Valid until Next.
  std::string_view cell(int column) const {
    return column < splitter_.cells().size() ? splitter_.cells()[column] : std::string_view();
  }

  // Where the row starts, or the header before the first row.
  std::int64_t line() const { return line_; }
  // Whether this is the table's first row.
  bool at_first_row() const { return rows_ == 1; }

  // An error at line().
  absl::Status Error(std::string_view reason) const { return LineError(name(), line_, reason); }

 private:
  struct Line {
    std::string text;
    std::int64_t number;
  };

  explicit TableReader(LineReader lines);
  absl::Status FindHeader();
  absl::StatusOr<bool> NextLine(std::string_view& text, std::int64_t& number);
  absl::Status SplitRow(std::string_view text);
  absl::Status CheckWidth() const;

  LineReader lines_;
  std::deque<Line> read_ahead_;  // Lines below the header that the search for it has read.
  TableHeader header_{};
  std::string header_text_;
  int named_width_ = 0;  // Columns up to the last that has a name.
  CellSplitter splitter_{','};
  std::string replayed_line_;
  std::string joined_lines_;  // A row with line breaks inside quotes.
  std::int64_t line_ = 0;
  std::int64_t rows_ = 0;
  bool hash_labels_ = false;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_TABLE_READER_H_
