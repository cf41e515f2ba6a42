#ifndef TRANSECT_CORE_MODEL_GRID_H_
#define TRANSECT_CORE_MODEL_GRID_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "core/event/coverage.h"
#include "core/event/instant.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "transect/v1/model.pb.h"

namespace transect {

// Evenly spaced points in the structure's frame, numbered with t changing slowest.
class Grid {
 public:
  static constexpr std::int64_t kMaxPoints = 1'000'000'000;
  static constexpr std::int64_t kDefaultCount = 101;

  // What `axes` leave out comes from `domain`. Errors are SettingErrors, keyed by the axis.
  static absl::StatusOr<Grid> Read(const google::protobuf::RepeatedPtrField<v1::GridAxis>& axes,
                                   const Box& domain);

  std::int64_t size() const { return t_count_ * x_count_; }
  Instant Time(std::int64_t point) const;
  double X(std::int64_t point) const;

 private:
  explicit Grid(const Box& ends) : ends_(ends) {}

  Box ends_;  // Either axis may run backwards.
  std::int64_t t_count_ = kDefaultCount;
  std::int64_t x_count_ = kDefaultCount;
};

}  // namespace transect

#endif  // TRANSECT_CORE_MODEL_GRID_H_
