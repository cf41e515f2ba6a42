#include "core/event/scaling.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/status/status.h"

namespace transect {

absl::StatusOr<Scaling> Scaling::Read(const v1::Scales& scales) {
  const std::array sizes = {scales.length(),         scales.speed(),
                            scales.density(),        scales.pressure(),
                            scales.magnetic_field(), scales.length() / scales.speed()};
  const auto is_usable = [](double size) { return std::isnormal(size) && size > 0; };
  if (!std::ranges::all_of(sizes, is_usable) || scales.flow_size() != 3) {
    return absl::InvalidArgumentError(
        "the sizes in this event are too far apart to compute with; check its units and origin");
  }
  Scaling scaling;
  scaling.length_ = scales.length();
  scaling.duration_ = scales.length() / scales.speed();
  scaling.frame_speed_ = scales.frame_speed();
  scaling.center_t_ = scales.center_t();
  scaling.center_x_ = scales.center_x();
  scaling.sizes_[kRho] = scales.density();
  scaling.sizes_[kP] = scales.pressure();
  for (int i = 0; i < 3; ++i) {
    scaling.sizes_[kVx + i] = scales.speed();
    scaling.offsets_[kVx + i] = scales.flow(i);
    scaling.sizes_[kBx + i] = scales.magnetic_field();
  }
  return scaling;
}

}  // namespace transect
