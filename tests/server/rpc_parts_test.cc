#include <chrono>
#include <memory>

#include "server/rpc/address.h"
#include "server/rpc/call_gate.h"
#include "server/rpc/model_cache.h"
#include "tests/server/status_matchers.h"

namespace transect {
namespace {

using absl::StatusCode;

TEST(AddressTest, TheApiListensOnSocketsAndLoopback) {
  EXPECT_EQ(ParseApiAddress("unix:/a/b").value().ToString(), "unix:/a/b");
  EXPECT_EQ(ParseApiAddress("unix:///a/b").value().ToString(), "unix:/a/b");
  EXPECT_EQ(ParseApiAddress("localhost:7450").value().ToString(), "127.0.0.1:7450");
  EXPECT_EQ(ParseApiAddress("127.0.0.2:0").value().ToString(), "127.0.0.2:0");
  EXPECT_EQ(ParseApiAddress("[::1]:7450").value().ToString(), "[::1]:7450");
}

TEST(AddressTest, AnyOtherAddressIsRefused) {
  for (const char* open : {"0.0.0.0:7450", "[::]:7450", "192.0.2.1:7450"}) {
    EXPECT_THAT(ParseApiAddress(open).status(),
                FailsWith(StatusCode::kInvalidArgument, "no authentication"));
  }
  for (const char* malformed : {"", "7450", ":7450", "localhost", "localhost:65536", "localhost:-1",
                                "127.0.0.1.invalid:1", "::1:7450", "unix-abstract:name"}) {
    EXPECT_THAT(ParseApiAddress(malformed).status(),
                FailsWith(StatusCode::kInvalidArgument, "as in 127.0.0.1"));
  }
  EXPECT_THAT(ParseApiAddress("unix:").status(), FailsWith(StatusCode::kInvalidArgument, "a path"));
}

TEST(CallGateTest, ClosesOnlyWhenIdleAndThenAdmitsNobody) {
  constexpr std::chrono::seconds kAtOnce(0);
  const auto no_work = [] { return false; };
  CallGate gate;
  ASSERT_TRUE(gate.Enter());
  EXPECT_FALSE(gate.CloseIfIdle(kAtOnce, no_work));
  gate.Leave();
  EXPECT_FALSE(gate.CloseIfIdle(kAtOnce, [] { return true; }));
  EXPECT_FALSE(gate.CloseIfIdle(std::chrono::hours(1), no_work));
  EXPECT_TRUE(gate.CloseIfIdle(kAtOnce, no_work));
  EXPECT_FALSE(gate.Enter());
}

TEST(ModelCacheTest, ReleasesTheLeastRecentlyUsedModelToStayWithinItsCapacity) {
  // The cache never looks at a model, so these only count their owners.
  const auto new_model = [] {
    return std::shared_ptr<const Model>(std::make_shared<int>(), nullptr);
  };
  const auto used = new_model();
  const auto unused = new_model();
  ModelCache cache(100);
  cache.Insert("used", used, 40);
  cache.Insert("unused", unused, 40);
  cache.Find("used");
  cache.Insert("third", new_model(), 40);
  EXPECT_EQ(cache.bytes(), 80);
  EXPECT_EQ(used.use_count(), 2);
  EXPECT_EQ(unused.use_count(), 1);
}

}  // namespace
}  // namespace transect
