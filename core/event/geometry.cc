#include "core/event/geometry.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/event/instant.h"
#include "core/event/vector3.h"

namespace transect {
namespace {

// The plane across the normal, as two perpendicular unit vectors.
struct Plane {
  Vector3 Project(const Vector3& vector) const {
    return Along(first, Dot(vector, first), Along(second, Dot(vector, second)));
  }

  Vector3 first;
  Vector3 second;
};

Plane PlaneAcross(const Vector3& normal) {
  const auto* least = std::ranges::min_element(normal, {}, [](double c) { return std::abs(c); });
  Vector3 axis = {};
  axis[least - normal.data()] = 1;
  const Vector3 second = UnitVector(Cross(normal, axis));
  return {Cross(second, normal), second};
}

double Covariance(const VectorStatistics& vector, const Vector3& a, const Vector3& b) {
  return Dot(a, {Dot(vector.covariance[0], b), Dot(vector.covariance[1], b),
                 Dot(vector.covariance[2], b)});
}

std::optional<Vector3> DirectionOfGreatestVariance(const Tracks& tracks,
                                                   const VectorStatistics& vector,
                                                   const Plane& plane) {
  const double first = Covariance(vector, plane.first, plane.first);
  const double second = Covariance(vector, plane.second, plane.second);
  const double mixed = Covariance(vector, plane.first, plane.second);
  const double total = vector.covariance[0][0] + vector.covariance[1][1] + vector.covariance[2][2];
  if (!vector.IsResolved(first + second) || first + second < 1e-12 * total) return std::nullopt;

  // A circularly polarised wave has no such direction, and rounding must not pick one.
  const bool isotropic = std::hypot(first - second, 2 * mixed) < 1e-6 * (first + second);
  const double angle = std::atan2(2 * mixed, first - second) / 2;
  const Vector3 axis = Along(plane.first, std::cos(angle), Along(plane.second, std::sin(angle)));

  // The first clear deviation gives the sign. The threshold is a share of the variance that
  // two-level data, whose shares are ratios of small integers, will not sit on.
  const double threshold = 0.31831 * (first + second);
  SampleReader reader(tracks);
  while (const Sample* sample = reader.Next()) {
    const Vector3 deviation = vector.Deviation(*sample);
    const Vector3 part = isotropic ? plane.Project(deviation) : Along(axis, Dot(deviation, axis));
    if (Dot(part, part) > threshold) return UnitVector(part);
  }
  return axis;
}

Vector3 FindTangent(const Tracks& tracks, const Statistics& statistics, const Vector3& normal) {
  const Plane plane = PlaneAcross(normal);
  for (const VectorStatistics* vector : {&statistics.field, &statistics.velocity}) {
    if (const auto tangent = DirectionOfGreatestVariance(tracks, *vector, plane)) return *tangent;
  }
  const Vector3 mean_field = plane.Project(statistics.field.mean);
  return statistics.field.IsResolved(Dot(mean_field, mean_field)) ? UnitVector(mean_field)
                                                                  : plane.first;
}

void Write(const Vector3& vector, google::protobuf::RepeatedField<double>* numbers) {
  for (const double component : vector) numbers->Add(component + 0.0);  // Shows -0 as 0.
}

}  // namespace

v1::Geometry FindGeometry(const Tracks& tracks, const Statistics& statistics) {
  const JobSettings& settings = *tracks.settings;
  const Vector3 normal = settings.normal.value_or(Vector3{1, 0, 0});
  v1::Geometry geometry;
  geometry.set_kind(settings.message.geometry());
  Write(normal, geometry.mutable_normal());
  Write(settings.normal ? FindTangent(tracks, statistics, normal) : Vector3{0, 1, 0},
        geometry.mutable_tangent());
  if (settings.units == UnitSystem::kCode) return geometry;

  Write(statistics.mean_position, geometry.mutable_origin());
  Write(Along(normal, Dot(normal, statistics.velocity.mean)), geometry.mutable_velocity());
  const Period& period = statistics.period;
  geometry.set_epoch(FormatInstant(Later(period.first, period.duration() / 2)));
  return geometry;
}

}  // namespace transect
