#include "client/cli/ranges.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "core/event/time.h"
#include "gtest/gtest.h"

namespace transect {
namespace {

std::string Axis(std::string_view text) {
  const absl::StatusOr<v1::GridAxis> axis = ParseGridAxis("t", text);
  if (!axis.ok()) return "refused";
  std::string ends = "domain";
  if (axis->has_first()) ends = absl::StrCat(axis->first(), " ", axis->last());
  if (axis->has_first_time()) {
    ends = absl::StrCat(FormatUtc(axis->first_time()), " ", FormatUtc(axis->last_time()));
  }
  return absl::StrCat(ends, " ", axis->count());
}

TEST(GridAxisTest, TakesRangesSingleValuesAndBareCounts) {
  EXPECT_EQ(Axis("-1.5:-.5:3"), "-1.5 -0.5 3");
  EXPECT_EQ(Axis("2015"), "2015 2015 1");
  EXPECT_EQ(Axis("::200"), "domain 200");
}

TEST(GridAxisTest, TimesMayContainColons) {
  EXPECT_EQ(Axis("2015-10-16T13:05:40"), "2015-10-16T13:05:40Z 2015-10-16T13:05:40Z 1");
  EXPECT_EQ(Axis("2015-10-16T13:05:40.5Z:2015-10-16T13:06:20Z:5"),
            "2015-10-16T13:05:40.500Z 2015-10-16T13:06:20Z 5");
  EXPECT_EQ(Axis("2015-10-16T13:05:2015-10-16T13:06:20"),
            "2015-10-16T13:05:00Z 2015-10-16T13:06:00Z 20");
}

TEST(GridAxisTest, RefusesWhatIsIncomplete) {
  for (const char* text : {"0:1", "0:1:0", "0:1:2.5", "0::5", "::", ":5", "a:b:3", "nan",
                           "0:2015-10-16:3", "2015-10-16T13:05:40:2015-10-16T13:06:20"}) {
    EXPECT_EQ(Axis(text), "refused") << text;
  }
}

TEST(WindowTest, TimesMayContainSlashes) {
  EXPECT_EQ(WindowAsToml("2015/10/16 13:05/2015/10/16 13:06").value(),
            R"(["2015-10-16T13:05:00Z", "2015-10-16T13:06:00Z"])");
  EXPECT_FALSE(WindowAsToml("2015-10-16T13:05:40").ok());
}

}  // namespace
}  // namespace transect
