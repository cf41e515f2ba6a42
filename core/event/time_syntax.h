#ifndef TRANSECT_CORE_EVENT_TIME_SYNTAX_H_
#define TRANSECT_CORE_EVENT_TIME_SYNTAX_H_

#include <string_view>

#include "absl/status/statusor.h"

namespace transect {

// The numbers in a written time, before any check against the calendar or the clock.
struct WrittenTime {
  int year = 0;
  int month = 1;
  int day = 0;
  bool day_of_year = false;  // Whether `day` counts from 1 January.
  int hour = 0;
  int minute = 0;
  int second = 0;
  int nanosecond = 0;
  int minutes_east = 0;  // Of Greenwich.
};

// Reads the spellings that ParseUtc lists. An error's message continues a sentence about the text.
absl::StatusOr<WrittenTime> ScanTime(std::string_view text);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_TIME_SYNTAX_H_
