#ifndef TRANSECT_CLIENT_FORMATS_CSV_WRITER_H_
#define TRANSECT_CLIENT_FORMATS_CSV_WRITER_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "transect/v1/series.pb.h"

namespace transect {

// Turns the results of a query or grid into CSV, a piece at a time. Not thread-safe.
//
// Coordinates read back as the same doubles. Variables have nine significant digits, which keeps a
// float32 whole even with an offset, such as the frame's velocity, added to it. NaN is an empty
// cell.
class CsvWriter {
 public:
  // The columns before the first of `variables` are coordinates.
  explicit CsvWriter(std::vector<std::string> variables) : variables_(std::move(variables)) {}

  // The text of `rows`, after the header if these are the first. Valid until the next call.
  absl::StatusOr<std::string_view> Format(const v1::Table& rows);

 private:
  std::vector<std::string> variables_;
  std::string buffer_;
  bool header_written_ = false;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_CSV_WRITER_H_
