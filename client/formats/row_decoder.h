#ifndef TRANSECT_CLIENT_FORMATS_ROW_DECODER_H_
#define TRANSECT_CLIENT_FORMATS_ROW_DECODER_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/formats/number.h"
#include "client/formats/table_reader.h"
#include "transect/v1/series.pb.h"

namespace transect {

// Whether t is UTC or a number.
enum class Units { kPhysical, kCode };

// From the setting `units`. Whether that is valid is for the server to say.
Units UnitsNamed(std::string_view setting);

// Turns chosen columns of a TableReader's rows into a v1::Table. Units stay text, for the server to
// convert. Not thread-safe.
class RowDecoder {
 public:
  // Samples may have empty cells, and the user can change their units. Points of a query have
  // neither freedom.
  enum Content { kSamples, kPoints };

  // Each of `columns`, which are known names, and t must be in the table's header once.
  static absl::StatusOr<RowDecoder> Create(const TableReader& table,
                                           const std::vector<std::string>& columns, Units units,
                                           Content content);

  // The columns, with no rows.
  const v1::Table& empty_table() const { return empty_table_; }

  // Adds the current row of `table` to `rows`, which began as a copy of empty_table().
  absl::Status Append(const TableReader& table, v1::Table& rows);

  // To call after the last row: refuses what only the whole table shows to be ambiguous.
  absl::Status Finish() const { return numbers_.ambiguous() ? first_ambiguity_ : absl::OkStatus(); }

 private:
  RowDecoder(char separator, Units units, Content content)
      : numbers_(separator), units_(units), content_(content) {}

  absl::Status TimeError(const TableReader& table, const absl::Status& cause) const;

  NumberReader numbers_;
  Units units_;
  Content content_;
  int time_column_ = 0;
  std::vector<int> number_columns_;  // Where each column of empty_table_ is in the file.
  v1::Table empty_table_;
  absl::Status first_ambiguity_;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_ROW_DECODER_H_
