#ifndef TRANSECT_CORE_EVENT_STRUCTURE_FRAME_H_
#define TRANSECT_CORE_EVENT_STRUCTURE_FRAME_H_

#include <array>

#include "absl/status/statusor.h"
#include "core/event/instant.h"
#include "core/event/table_view.h"
#include "core/event/vector3.h"
#include "transect/v1/model.pb.h"

namespace transect {

// A Geometry in working form: it takes the user's times and positions to the structure's t and x.
// In code units those are the user's own.
class StructureFrame {
 public:
  // Fails if a vector or the epoch is malformed.
  static absl::StatusOr<StructureFrame> Read(const v1::Geometry& geometry, UnitSystem units);

  double T(const Instant& time) const { return Elapsed(epoch_, time); }

  double X(double t, const Vector3& position) const {
    return Dot(depth_axis_, Along(origin_, -1, position)) - speed_ * t;
  }

  // The point at t and x that lies on the normal through the origin.
  Vector3 Position(double t, double x) const { return Along(depth_axis_, x + speed_ * t, origin_); }

  // The structure's x, y and z axes, in the frame of the samples.
  const std::array<Vector3, 3>& axes() const { return axes_; }

 private:
  std::array<Vector3, 3> axes_ = {};
  Instant epoch_ = 0.0;
  Vector3 origin_ = {};
  Vector3 depth_axis_ = {1, 0, 0};
  double speed_ = 0;
};

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_STRUCTURE_FRAME_H_
