#ifndef TRANSECT_TESTS_SERVER_STATUS_MATCHERS_H_
#define TRANSECT_TESTS_SERVER_STATUS_MATCHERS_H_

#include <gmock/gmock.h>

#include <string_view>

#include "absl/status/status.h"

#define ASSERT_OK(status) ASSERT_EQ(status, absl::OkStatus())

namespace transect {

// Matches an absl::Status that has this code, and `words` in its message.
MATCHER_P2(FailsWith, code, words, "") {
  return arg.code() == code && arg.message().find(words) != std::string_view::npos;
}

}  // namespace transect

#endif  // TRANSECT_TESTS_SERVER_STATUS_MATCHERS_H_
