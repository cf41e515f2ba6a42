#ifndef TRANSECT_CLIENT_FORMATS_NUMBER_H_
#define TRANSECT_CLIENT_FORMATS_NUMBER_H_

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"

namespace transect {

// A finite number with a decimal point. Takes a leading plus, the Unicode minus, and Fortran's
// exponents: 1.5D-03.
std::optional<double> ParseNumber(std::string_view text);

// Reads the numeric cells of one table, which may have decimal points or decimal commas, but not
// both: one of the two would then be marking thousands. Not thread-safe.
class NumberReader {
 public:
  // Semicolons are used because the comma is the decimal mark, so they settle what "1,234" means.
  explicit NumberReader(char separator) : comma_is_decimal_(separator == ';') {}

  // NaN for "not measured": an empty cell, nan in any letter case, or R's NA.
  absl::StatusOr<double> Read(std::string_view cell);

  // Whether there were commas, and every one might have marked thousands.
  bool ambiguous() const { return saw_comma_ && !comma_is_decimal_; }

 private:
  absl::StatusOr<double> ReadUnusual(std::string_view cell);

  bool saw_point_ = false;
  bool saw_comma_ = false;
  bool comma_is_decimal_;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_NUMBER_H_
