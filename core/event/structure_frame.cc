#include "core/event/structure_frame.h"

#include "absl/status/status.h"
#include "core/event/time.h"
#include "core/status_macros.h"

namespace transect {
namespace {

absl::StatusOr<Vector3> ReadVector(const google::protobuf::RepeatedField<double>& numbers) {
  if (numbers.size() != 3) return absl::InvalidArgumentError("a vector needs three numbers");
  return ToVector3(numbers);
}

}  // namespace

absl::StatusOr<StructureFrame> StructureFrame::Read(const v1::Geometry& geometry,
                                                    UnitSystem units) {
  StructureFrame frame;
  ASSIGN_OR_RETURN(const Vector3 normal, ReadVector(geometry.normal()));
  ASSIGN_OR_RETURN(const Vector3 tangent, ReadVector(geometry.tangent()));
  frame.axes_ = {normal, tangent, Cross(normal, tangent)};
  if (units == UnitSystem::kCode) return frame;

  ASSIGN_OR_RETURN(frame.epoch_, ParseUtc(geometry.epoch()));
  ASSIGN_OR_RETURN(frame.origin_, ReadVector(geometry.origin()));
  ASSIGN_OR_RETURN(const Vector3 velocity, ReadVector(geometry.velocity()));
  frame.depth_axis_ = normal;
  frame.speed_ = Dot(normal, velocity);
  return frame;
}

}  // namespace transect
