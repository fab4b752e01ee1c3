// Affine maps.
#pragma once

#include "core/vector.h"

namespace raykiln {

// The images of the three axes and of the origin, which are the columns of a 3x4 matrix.
struct Transform {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin;

  Vec3 vector(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  Vec3 point(Vec3 p) const { return vector(p) + origin; }
  // Not of unit length. It stays on the same side of its surface under a mirroring map.
  Vec3 normal(Vec3 n) const {
    return (cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z) * (determinant() < 0 ? -1.0 : 1.0);
  }
  double determinant() const { return dot(x, cross(y, z)); }
  bool operator==(const Transform&) const = default;

  // Applies b first.
  friend Transform operator*(const Transform& a, const Transform& b) {
    return {a.vector(b.x), a.vector(b.y), a.vector(b.z), a.point(b.origin)};
  }
};

// From the 16 numbers of an affine 4x4 matrix.
template <class Matrix>
Transform from_column_major(const Matrix& m) {
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

inline Transform translation(Vec3 offset) { return {.origin = offset}; }
inline Transform scaling(Vec3 factors) { return {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}, {}}; }

// Counter-clockwise about a unit axis, in radians.
inline Transform rotation(Vec3 axis, double angle) {
  const auto turn = [&](Vec3 v) {
    return v * std::cos(angle) + cross(axis, v) * std::sin(angle) + axis * (dot(axis, v) * (1 - std::cos(angle)));
  };
  return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), {}};
}

inline Transform inverse(const Transform& t) {
  const double determinant = t.determinant();
  const Vec3 a = cross(t.y, t.z) / determinant, b = cross(t.z, t.x) / determinant, c = cross(t.x, t.y) / determinant;
  Transform result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
  result.origin = -result.vector(t.origin);
  return result;
}

}  // namespace raykiln
