#include "core/event/time.h"

#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/event/time_syntax.h"
#include "core/status_macros.h"

namespace transect {
namespace {

constexpr std::int64_t kNanosecondsPerSecond = 1'000'000'000;
constexpr std::int64_t kSecondsPerDay = 86'400;
constexpr int kFirstYear = 1950;
constexpr int kLastYear = 2199;

// "Calendar seconds" count from 1970-01-01T00:00:00 UTC with 86,400 to every day, as POSIX does.
constexpr std::int64_t CalendarSeconds(int year, unsigned month, unsigned day = 1) {
  const std::chrono::sys_days date = std::chrono::year(year) / month / day;
  return date.time_since_epoch().count() * kSecondsPerDay;
}

// The midnights that came after a leap second (IERS Bulletin C).
constexpr std::array kLeapMidnights = {
    CalendarSeconds(1972, 7), CalendarSeconds(1973, 1), CalendarSeconds(1974, 1),
    CalendarSeconds(1975, 1), CalendarSeconds(1976, 1), CalendarSeconds(1977, 1),
    CalendarSeconds(1978, 1), CalendarSeconds(1979, 1), CalendarSeconds(1980, 1),
    CalendarSeconds(1981, 7), CalendarSeconds(1982, 7), CalendarSeconds(1983, 7),
    CalendarSeconds(1985, 7), CalendarSeconds(1988, 1), CalendarSeconds(1990, 1),
    CalendarSeconds(1991, 1), CalendarSeconds(1992, 7), CalendarSeconds(1993, 7),
    CalendarSeconds(1994, 7), CalendarSeconds(1996, 1), CalendarSeconds(1997, 7),
    CalendarSeconds(1999, 1), CalendarSeconds(2006, 1), CalendarSeconds(2009, 1),
    CalendarSeconds(2012, 7), CalendarSeconds(2015, 7), CalendarSeconds(2017, 1)};

// "Elapsed seconds" are calendar seconds plus the leap seconds so far. Terrestrial Time runs
// 42.184 s ahead of them: 10 s to atomic time, and 32.184 s from there.
constexpr std::int64_t kElapsedAtZero = CalendarSeconds(2000, 1) + kSecondsPerDay / 2 - 42;
constexpr std::int64_t kNanosecondsAhead = 184'000'000;

constexpr int LeapsBefore(std::int64_t calendar_seconds) {
  int leaps = kLeapMidnights.size();
  while (leaps > 0 && calendar_seconds < kLeapMidnights[leaps - 1]) --leaps;
  return leaps;
}

constexpr Tt2000 FromCalendar(std::int64_t calendar_seconds) {
  const std::int64_t elapsed = calendar_seconds + LeapsBefore(calendar_seconds);
  return (elapsed - kElapsedAtZero) * kNanosecondsPerSecond + kNanosecondsAhead;
}

constexpr Tt2000 kFirstTime = FromCalendar(CalendarSeconds(kFirstYear, 1));
constexpr Tt2000 kLastTime = FromCalendar(CalendarSeconds(kLastYear + 1, 1)) - 1;

absl::StatusOr<std::int64_t> Midnight(const WrittenTime& time) {
  if (time.year < kFirstYear || time.year > kLastYear) {
    return absl::InvalidArgumentError(
        absl::StrCat("is outside the years ", kFirstYear, " to ", kLastYear));
  }
  const std::chrono::year year(time.year);
  if (time.day_of_year && time.day >= 1 && time.day <= (year.is_leap() ? 366 : 365)) {
    return CalendarSeconds(time.year, 1) + (time.day - 1) * kSecondsPerDay;
  }
  if (!time.day_of_year && (year / time.month / time.day).ok()) {
    return CalendarSeconds(time.year, time.month, time.day);
  }
  return absl::InvalidArgumentError("is not a day of the calendar; the order is year, month, day");
}

absl::StatusOr<Tt2000> Parse(std::string_view text) {
  ASSIGN_OR_RETURN(const WrittenTime time, ScanTime(text));
  ASSIGN_OR_RETURN(const std::int64_t midnight, Midnight(time));
  const bool ends_day = time.hour == 24 && time.minute + time.second + time.nanosecond == 0;
  if ((time.hour > 23 && !ends_day) || time.minute > 59 || time.second > 60) {
    return absl::InvalidArgumentError("is not a time of day; those run from 00:00:00 to 23:59:59");
  }
  const std::int64_t minute = midnight + 60 * (60 * time.hour + time.minute - time.minutes_east);
  if (time.second == 60 && LeapsBefore(minute + 60) == LeapsBefore(minute)) {
    return absl::InvalidArgumentError("has second 60, but that minute had no leap second");
  }
  return FromCalendar(minute) + time.second * kNanosecondsPerSecond + time.nanosecond;
}

void WriteDigits(std::int64_t value, int count, char* out) {
  for (int i = count - 1; i >= 0; --i, value /= 10) out[i] = static_cast<char>('0' + value % 10);
}

}  // namespace

absl::StatusOr<Tt2000> ParseUtc(std::string_view text) {
  const absl::StatusOr<Tt2000> time = Parse(text);
  if (time.ok()) return *time;
  constexpr int kLongestQuote = 48;
  return absl::InvalidArgumentError(absl::StrCat(
      "\"", absl::CHexEscape(text.substr(0, kLongestQuote)), "\" ", time.status().message()));
}

std::string FormatUtc(Tt2000 time) {
  std::int64_t elapsed = time / kNanosecondsPerSecond + kElapsedAtZero;
  std::int64_t nanosecond = time % kNanosecondsPerSecond - kNanosecondsAhead;
  for (; nanosecond < 0; nanosecond += kNanosecondsPerSecond) --elapsed;

  // Counts a leap second from its start, so that it repeats second 59.
  int leaps = kLeapMidnights.size();
  while (leaps > 0 && elapsed - leaps < kLeapMidnights[leaps - 1] - 1) --leaps;
  const bool in_leap = leaps > 0 && elapsed - leaps == kLeapMidnights[leaps - 1] - 1;

  const std::chrono::sys_seconds calendar{std::chrono::seconds(elapsed - leaps)};
  const auto day = std::chrono::floor<std::chrono::days>(calendar);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(calendar - day);

  std::string text = "0000-00-00T00:00:00.000000000Z";
  WriteDigits(static_cast<int>(date.year()), 4, text.data());
  WriteDigits(static_cast<unsigned>(date.month()), 2, &text[5]);
  WriteDigits(static_cast<unsigned>(date.day()), 2, &text[8]);
  WriteDigits(clock.hours().count(), 2, &text[11]);
  WriteDigits(clock.minutes().count(), 2, &text[14]);
  WriteDigits(clock.seconds().count() + (in_leap ? 1 : 0), 2, &text[17]);
  WriteDigits(nanosecond, 9, &text[20]);
  int decimals = 9;
  for (; decimals > 0 && nanosecond % 1000 == 0; nanosecond /= 1000) decimals -= 3;
  text.resize(decimals == 0 ? 20 : 21 + decimals);
  text.back() = 'Z';
  return text;
}

bool IsSupportedTime(Tt2000 time) { return time >= kFirstTime && time <= kLastTime; }

Tt2000 AddSeconds(Tt2000 time, double seconds) {
  const double nanoseconds = seconds * kNanosecondsPerSecond;
  if (nanoseconds <= static_cast<double>(kFirstTime - time)) return kFirstTime;
  if (nanoseconds >= static_cast<double>(kLastTime - time)) return kLastTime;
  return time + std::llround(nanoseconds);
}

}  // namespace transect
