#ifndef TRANSECT_CORE_STATUS_MACROS_H_
#define TRANSECT_CORE_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"

// Returns from the enclosing function if `expression`, an absl::Status, is not OK.
#define RETURN_IF_ERROR(expression)                                            \
  do {                                                                         \
    if (absl::Status failure_ = (expression); !failure_.ok()) return failure_; \
  } while (false)

// Moves the value of `expression`, an absl::StatusOr, into `target`, or returns its status.
#define ASSIGN_OR_RETURN(target, expression) \
  TRANSECT_ASSIGN_OR_RETURN(TRANSECT_JOIN(result_, __LINE__), target, expression)

#define TRANSECT_JOIN(a, b) TRANSECT_JOIN_EXPANDED(a, b)
#define TRANSECT_JOIN_EXPANDED(a, b) a##b
// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define TRANSECT_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                                 \
  if (!result.ok()) return std::move(result).status();        \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#endif  // TRANSECT_CORE_STATUS_MACROS_H_
