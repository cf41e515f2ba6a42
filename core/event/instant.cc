#include "core/event/instant.h"

#include <string>
#include <variant>

#include "absl/strings/str_format.h"

namespace transect {

Instant Later(const Instant& from, double elapsed) {
  if (const double* number = std::get_if<double>(&from)) return *number + elapsed;
  return AddSeconds(std::get<Tt2000>(from), elapsed);
}

std::string FormatInstant(const Instant& instant) {
  if (const double* number = std::get_if<double>(&instant)) {
    return absl::StrFormat("%.15g", *number);
  }
  return FormatUtc(std::get<Tt2000>(instant));
}

}  // namespace transect
