#ifndef TRANSECT_CORE_EVENT_SCALING_H_
#define TRANSECT_CORE_EVENT_SCALING_H_

#include <array>

#include "absl/status/statusor.h"
#include "core/event/columns.h"
#include "transect/v1/model.pb.h"

namespace transect {

// Scales in working form: the map between the structure's frame in the user's units, and the
// networks' numbers.
class Scaling {
 public:
  // Fails unless every scale is finite and positive.
  static absl::StatusOr<Scaling> Read(const v1::Scales& scales);

  double T(double t) const { return (t - center_t_) / duration_; }

  double X(double t, double x) const {
    return (x - center_x_ - frame_speed_ * (t - center_t_)) / length_;
  }

  // For kRho, kP, and vectors' components in the frame of the samples.
  double Scale(ColumnId variable, double value) const {
    return (value - offsets_[variable]) / sizes_[variable];
  }
  double Unscale(ColumnId variable, double scaled) const {
    return offsets_[variable] + sizes_[variable] * scaled;
  }

 private:
  double length_ = 1;
  double duration_ = 1;
  double frame_speed_ = 0;
  double center_t_ = 0;
  double center_x_ = 0;
  std::array<double, kColumns.size()> sizes_ = {};
  std::array<double, kColumns.size()> offsets_ = {};
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_SCALING_H_
