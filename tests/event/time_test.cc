#include "core/event/time.h"

#include <cstdint>
#include <fstream>
#include <limits>
#include <random>
#include <sstream>
#include <string>

#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace transect {
namespace {

using ::testing::HasSubstr;

constexpr std::int64_t kSecond = 1'000'000'000;

Tt2000 Parsed(const std::string& text) {
  const absl::StatusOr<Tt2000> time = ParseUtc(text);
  EXPECT_TRUE(time.ok()) << time.status();
  return time.value_or(0);
}

std::string Refusal(const std::string& text) {
  return std::string(ParseUtc(text).status().message());
}

std::string PosixText(std::int64_t seconds) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::FromUnixSeconds(seconds),
                          absl::UTCTimeZone());
}

TEST(Time, MatchesTheDefinitionOfTt2000) {
  EXPECT_EQ(Parsed("2000-01-01T11:58:55.816Z"), 0);
  EXPECT_EQ(Parsed("2016-12-31T23:59:60Z"), 536500868184000000);
  EXPECT_EQ(Parsed("2017-01-01T00:59:60+01:00"), 536500868184000000);
  EXPECT_EQ(FormatUtc(536500868184000000 - 1), "2016-12-31T23:59:59.999999999Z");
  EXPECT_EQ(FormatUtc(536500868184000000), "2016-12-31T23:59:60Z");
  EXPECT_EQ(FormatUtc(536500868684000000), "2016-12-31T23:59:60.500Z");
  EXPECT_EQ(FormatUtc(536500869184001000), "2017-01-01T00:00:00.000001Z");
}

TEST(Time, HasTheLeapSecondsOfTheSystemsList) {
  std::ifstream list("/usr/share/zoneinfo/leap-seconds.list");
  if (!list) GTEST_SKIP() << "tzdata's leap-seconds.list is not installed";
  constexpr std::int64_t kFrom1900To1970 = 2'208'988'800;
  constexpr std::int64_t kFrom1970To2000Noon = 946'728'000;
  int entries = 0;
  for (std::string line; std::getline(list, line);) {
    std::int64_t since_1900 = 0;
    int atomic_lead = 0;
    if (!(std::istringstream(line) >> since_1900 >> atomic_lead)) continue;
    const std::int64_t posix = since_1900 - kFrom1900To1970;
    const Tt2000 midnight = Parsed(PosixText(posix));
    EXPECT_EQ(midnight, (posix - kFrom1970To2000Noon + atomic_lead) * kSecond + 32'184'000'000);
    EXPECT_THAT(FormatUtc(midnight - kSecond), HasSubstr(entries++ == 0 ? ":59:59Z" : ":59:60Z"));
  }
  EXPECT_GE(entries, 28);
}

TEST(Time, AgreesWithAnotherCalendarAndSurvivesARoundTrip) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 20'000; ++i) {
    const std::string text =
        PosixText(static_cast<std::int64_t>(random() % 7'800'000'000) - 600'000'000);
    ASSERT_EQ(FormatUtc(Parsed(text)), text);
    const Tt2000 time = Parsed(text) + static_cast<std::int64_t>(random() % kSecond);
    ASSERT_EQ(Parsed(FormatUtc(time)), time);
  }
}

TEST(Time, ReadsWhatPeopleType) {
  for (const char* text :
       {"2015-10-16T13:05:00", " 2015-10-16 13:05 ", "2015-10-16/13:05:00.000",
        "2015/10/16 13:05 UTC", "2015-10-16t13:05:00z", "2015-10-16T15:35+02:30",
        "2015-10-16 08:05:00 -0500", "2015-289T13:05:00Z", "16-Oct-2015 13:05:00",
        "16 october 2015 13:05 UT", "Oct 16, 2015 1:05 PM", "2015-Oct-16 13:05", "20151016T130500Z",
        "2015.10.16 13:05:00,0"}) {
    EXPECT_EQ(FormatUtc(Parsed(text)), "2015-10-16T13:05:00Z") << text;
  }
  EXPECT_EQ(FormatUtc(Parsed("2016-366")), "2016-12-31T00:00:00Z");
  EXPECT_EQ(FormatUtc(Parsed("2015-1-2 12:00:01,25 AM")), "2015-01-02T00:00:01.250Z");
  EXPECT_EQ(FormatUtc(Parsed("2016-12-31T24:00")), "2017-01-01T00:00:00Z");
  EXPECT_EQ(FormatUtc(Parsed("2015-01-02T00:00:00.123456789987")),
            "2015-01-02T00:00:00.123456789Z");
}

TEST(Time, RefusesWithTheCause) {
  for (const char* text : {"01/02/2024", "16-10-2015 13:05:38", "1.2.24"}) {
    EXPECT_THAT(Refusal(text), HasSubstr("write the full year first")) << text;
  }
  for (const char* text : {"", "0.25", "20151016", "2015-10", "2015-10-16T", "2015-10-16T13",
                           "2015-10-16 13:05 EST", "2015-10-16 13:05:38.", "2015-10-16 13:05 PM"}) {
    EXPECT_THAT(Refusal(text), HasSubstr("is not a UTC time")) << text;
  }
  EXPECT_THAT(Refusal("2015-02-29"), HasSubstr("not a day of the calendar"));
  EXPECT_THAT(Refusal("2015-366"), HasSubstr("not a day of the calendar"));
  EXPECT_THAT(Refusal("2015-10-16T24:01"), HasSubstr("not a time of day"));
  EXPECT_THAT(Refusal("2015-12-31T23:59:60"), HasSubstr("no leap second"));
  EXPECT_THAT(Refusal("9999-12-31T23:59:59.999"), HasSubstr("outside the years"));
  EXPECT_THAT(Refusal("\x1b[2J"), HasSubstr("\\x1b"));
}

TEST(Time, MutatedTextIsRefusedOrSurvivesARoundTrip) {
  const std::string alphabet = "0123456789-/:.,+ TZOctPM\xff";
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed)
  int accepted = 0;
  for (int i = 0; i < 50'000; ++i) {
    std::string text = i % 2 == 0 ? "2016-12-31T23:59:60.25+00:00" : "16-Oct-2015 1:05 PM";
    for (int edit = 0; edit <= i % 3; ++edit) {
      text.replace(random() % text.size(), random() % 3, random() % 3,
                   alphabet[random() % alphabet.size()]);
    }
    const absl::StatusOr<Tt2000> time = ParseUtc(text);
    if (!time.ok()) continue;
    ++accepted;
    ASSERT_EQ(Parsed(FormatUtc(*time)), *time) << text;
  }
  EXPECT_GT(accepted, 1000);
}

TEST(Time, ExtremesNeitherOverflowNorPassAsSupported) {
  EXPECT_FALSE(IsSupportedTime(std::numeric_limits<Tt2000>::min()));
  EXPECT_THAT(FormatUtc(std::numeric_limits<Tt2000>::min()), HasSubstr("1707-09-22"));
  EXPECT_EQ(FormatUtc(AddSeconds(0, -1e300)), "1950-01-01T00:00:00Z");
  EXPECT_EQ(FormatUtc(AddSeconds(0, 1e300)), "2199-12-31T23:59:59.999999999Z");
}

}  // namespace
}  // namespace transect
