#include "core/event/time_syntax.h"

#include <array>
#include <cstddef>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace transect {
namespace {

constexpr std::array<std::string_view, 12> kMonthNames = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
constexpr std::string_view kDateSeparators = "-/. ";

// Takes pieces off the front of a text. A call that finds nothing takes nothing.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool done() const { return rest_.empty(); }

  std::size_t DigitsAhead() const {
    std::size_t count = 0;
    while (count < rest_.size() && absl::ascii_isdigit(rest_[count])) ++count;
    return count;
  }

  // Takes `count` digits, which must be there.
  int Digits(std::size_t count) {
    int value = 0;
    for (std::size_t i = 0; i < count; ++i) value = 10 * value + (rest_[i] - '0');
    rest_.remove_prefix(count);
    return value;
  }

  bool Number(std::size_t fewest_digits, std::size_t most_digits, int& value) {
    const std::size_t count = DigitsAhead();
    if (count < fewest_digits || count > most_digits) return false;
    value = Digits(count);
    return true;
  }

  bool OneOf(std::string_view characters) {
    if (done()) return false;
    for (const char character : characters) {
      if (rest_.front() != character) continue;
      rest_.remove_prefix(1);
      return true;
    }
    return false;
  }

  bool Word(std::string_view word) {
    if (!absl::StartsWithIgnoreCase(rest_, word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  bool MonthName(int& month) {
    for (std::size_t i = 0; i < kMonthNames.size(); ++i) {
      if (!Word(kMonthNames[i]) && !Word(kMonthNames[i].substr(0, 3))) continue;
      month = static_cast<int>(i) + 1;
      return true;
    }
    return false;
  }

  void SkipSpaces() { rest_ = absl::StripLeadingAsciiWhitespace(rest_); }

 private:
  std::string_view rest_;
};

bool ScanYearFirstDate(Scanner& in, WrittenTime& time) {
  time.year = in.Digits(4);
  if (!in.OneOf(kDateSeparators)) return false;
  time.day_of_year = in.Number(3, 3, time.day);
  return time.day_of_year || ((in.Number(1, 2, time.month) || in.MonthName(time.month)) &&
                              in.OneOf(kDateSeparators) && in.Number(1, 2, time.day));
}

bool ScanYearLastDate(Scanner& in, WrittenTime& time) {
  const bool day_and_month =
      in.MonthName(time.month)
          ? in.OneOf(kDateSeparators) && in.Number(1, 2, time.day)
          : in.Number(1, 2, time.day) && in.OneOf(kDateSeparators) && in.MonthName(time.month);
  if (!day_and_month) return false;
  in.OneOf(",");
  return in.OneOf(kDateSeparators) && in.Number(4, 4, time.year);
}

bool ScanDate(Scanner& in, WrittenTime& time) {
  const std::size_t digits = in.DigitsAhead();
  if (digits == 4) return ScanYearFirstDate(in, time);
  if (digits != 8) return ScanYearLastDate(in, time);
  time.year = in.Digits(4);
  time.month = in.Digits(2);
  time.day = in.Digits(2);
  return !in.done();  // Alone, eight digits may as well be a count of seconds.
}

bool ScanFraction(Scanner& in, WrittenTime& time) {
  if (!in.OneOf(".,")) return true;
  const std::size_t digits = in.DigitsAhead();
  int weight = 100'000'000;
  for (std::size_t i = 0; i < digits; ++i, weight /= 10) time.nanosecond += weight * in.Digits(1);
  return digits > 0;
}

bool ScanClock(Scanner& in, WrittenTime& time) {
  if (in.DigitsAhead() == 6) {
    time.hour = in.Digits(2);
    time.minute = in.Digits(2);
    time.second = in.Digits(2);
    return ScanFraction(in, time);
  }
  if (!in.Number(1, 2, time.hour) || !in.OneOf(":") || !in.Number(2, 2, time.minute)) return false;
  return !in.OneOf(":") || (in.Number(2, 2, time.second) && ScanFraction(in, time));
}

bool ScanHalfOfDay(Scanner& in, WrittenTime& time) {
  const bool afternoon = in.Word("PM");
  if (!afternoon && !in.Word("AM")) return true;
  if (time.hour < 1 || time.hour > 12) return false;
  time.hour = time.hour % 12 + (afternoon ? 12 : 0);
  in.SkipSpaces();
  return true;
}

bool ScanZone(Scanner& in, WrittenTime& time) {
  if (in.OneOf("Zz")) return true;
  if (in.Word("UTC") || in.Word("UT") || in.Word("GMT")) in.SkipSpaces();
  const bool west = in.OneOf("-");
  if (!west && !in.OneOf("+")) return true;
  int hours = 0;
  int minutes = 0;
  if (in.DigitsAhead() == 4) {
    hours = in.Digits(2);
    minutes = in.Digits(2);
  } else if (!in.Number(1, 2, hours) || (in.OneOf(":") && !in.Number(2, 2, minutes))) {
    return false;
  }
  time.minutes_east = (west ? -1 : 1) * (60 * hours + minutes);
  return hours <= 14 && minutes < 60;
}

bool ScanTimeOfDay(Scanner& in, WrittenTime& time) {
  if (in.done() || in.OneOf("Zz")) return true;
  if (!in.OneOf("Tt /_,")) return false;
  in.SkipSpaces();
  if (in.Word("UTC")) return true;
  if (!ScanClock(in, time)) return false;
  if (in.done() || in.OneOf("Z")) return true;
  in.SkipSpaces();
  return ScanHalfOfDay(in, time) && ScanZone(in, time);
}

bool StartsWithTwoSmallNumbers(Scanner in) {
  int number = 0;
  return in.Number(1, 2, number) && in.OneOf(kDateSeparators) && in.Number(1, 2, number) &&
         in.OneOf(kDateSeparators);
}

}  // namespace

absl::StatusOr<WrittenTime> ScanTime(std::string_view text) {
  const Scanner start(absl::StripAsciiWhitespace(text));
  Scanner in = start;
  WrittenTime time;
  if (ScanDate(in, time) && ScanTimeOfDay(in, time) && in.done()) return time;
  // Even 16/10/2015 is refused: the row after it may be 01/11/2015.
  if (StartsWithTwoSmallNumbers(start)) {
    return absl::InvalidArgumentError(
        "is ambiguous, as the day or the month may come first; write the full year first, as in "
        "2015-10-16T13:05:38Z");
  }
  return absl::InvalidArgumentError("is not a UTC time; write it as in 2015-10-16T13:05:38Z");
}

}  // namespace transect
