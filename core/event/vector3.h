#ifndef TRANSECT_CORE_EVENT_VECTOR3_H_
#define TRANSECT_CORE_EVENT_VECTOR3_H_

#include <array>
#include <cmath>

namespace transect {

using Vector3 = std::array<double, 3>;

// From any three numbers with an index, such as a repeated field.
template <typename Numbers>
Vector3 ToVector3(const Numbers& numbers) {
  return {numbers[0], numbers[1], numbers[2]};
}

inline double Dot(const Vector3& a, const Vector3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Vector3 Cross(const Vector3& a, const Vector3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

// start + distance * direction.
inline Vector3 Along(const Vector3& direction, double distance, const Vector3& start = {}) {
  return {start[0] + distance * direction[0], start[1] + distance * direction[1],
          start[2] + distance * direction[2]};
}

inline Vector3 UnitVector(const Vector3& a) {
  const double length = std::hypot(a[0], a[1], a[2]);
  return {a[0] / length, a[1] / length, a[2] / length};
}

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_VECTOR3_H_
