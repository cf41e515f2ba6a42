#ifndef TRANSECT_CORE_SYMBOLIC_VECTOR_CALCULUS_H_
#define TRANSECT_CORE_SYMBOLIC_VECTOR_CALCULUS_H_

#include <array>

#include "core/symbolic/expr.h"

// Vector calculus in three Cartesian dimensions. Along an axis that a problem lacks every
// derivative is zero, so the same equation serves in one, two and three.

namespace transect {

using Vector = std::array<Expr, 3>;

inline Vector operator+(const Vector& a, const Vector& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Vector operator-(const Vector& a, const Vector& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Vector operator*(Expr scale, const Vector& a) {
  return {scale * a[0], scale * a[1], scale * a[2]};
}
inline Expr Dot(const Vector& a, const Vector& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
inline Vector Cross(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline Vector UnitVector(int i) { return {i == 0 ? 1 : 0, i == 1 ? 1 : 0, i == 2 ? 1 : 0}; }

inline Expr Dt(Expr a) { return D(a, 0); }
inline Vector Grad(Expr a) { return {D(a, 1), D(a, 2), D(a, 3)}; }
inline Expr Div(const Vector& a) { return D(a[0], 1) + D(a[1], 2) + D(a[2], 3); }
inline Vector Curl(const Vector& a) {
  return {D(a[2], 2) - D(a[1], 3), D(a[0], 3) - D(a[2], 1), D(a[1], 1) - D(a[0], 2)};
}

}  // namespace transect

#endif  // TRANSECT_CORE_SYMBOLIC_VECTOR_CALCULUS_H_
