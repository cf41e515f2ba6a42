#ifndef TRANSECT_CORE_EVENT_INSTANT_H_
#define TRANSECT_CORE_EVENT_INSTANT_H_

#include <string>
#include <variant>

#include "core/event/time.h"

namespace transect {

// A time as a job gives it: TT2000 in physical units, a plain number in code units. All the
// instants of one job are of one kind, and only such may be compared or subtracted.
using Instant = std::variant<Tt2000, double>;

// In seconds, or code units.
inline double Elapsed(const Instant& from, const Instant& to) {
  if (const double* number = std::get_if<double>(&from)) return std::get<double>(to) - *number;
  return static_cast<double>(std::get<Tt2000>(to) - std::get<Tt2000>(from)) / 1e9;
}

Instant Later(const Instant& from, double elapsed);

std::string FormatInstant(const Instant& instant);

// A stretch of time that includes both ends.
struct Period {
  Instant first;
  Instant last;

  double duration() const { return Elapsed(first, last); }
  bool Contains(const Instant& instant) const { return first <= instant && instant <= last; }

  void Include(const Instant& instant) {
    if (instant < first) first = instant;
    if (instant > last) last = instant;
  }
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_INSTANT_H_
