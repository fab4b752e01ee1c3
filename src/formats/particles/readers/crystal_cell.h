// A cell as crystallographers give it.
#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "core/transform.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

// From a, b, c and three angles in degrees, with a along X and b in the XY plane. Empty if they enclose nothing,
// and for the unit cube that stands in where a structure is no crystal.
inline std::optional<UnitCell> crystal_cell(Vec3 lengths, Vec3 angles) {
  const auto cosine = [](double degrees) { return degrees == 90 ? 0 : std::cos(radians(degrees)); };
  const Vec3 b{cosine(angles.z), std::sin(radians(angles.z)), 0};
  Vec3 c{cosine(angles.y), (cosine(angles.x) - cosine(angles.y) * b.x) / b.y, 0};
  c.z = std::sqrt(1 - dot(c, c));
  if (!(c.z > 0 && min_component(lengths) > 0 && is_finite(lengths)) || lengths == Vec3::all(1)) return std::nullopt;
  return UnitCell{{}, {Vec3{lengths.x, 0, 0}, b * lengths.y, c * lengths.z}};
}

// Old entries of the PDB have other axes, which only their map to fractions tells. That map is rounded, and editors
// leave stale ones behind, so it counts only where it moves the cell and keeps its size.
inline UnitCell placed_cell(const UnitCell& usual, const Transform& to_fractions) {
  constexpr double rounding = 2e-3;
  const Transform stated = inverse(to_fractions);
  UnitCell placed{stated.origin, {stated.x, stated.y, stated.z}};
  bool is_moved = to_fractions.origin != Vec3{};
  for (int axis = 0; axis < 3; axis++) {
    const double stretch = length(usual.edges[axis]) / length(placed.edges[axis]);
    if (!(std::abs(stretch - 1) < rounding)) return usual;
    placed.edges[axis] = placed.edges[axis] * stretch;
    is_moved = is_moved || length(placed.edges[axis] - usual.edges[axis]) > rounding * length(usual.edges[axis]);
  }
  return is_moved && is_finite(placed.corner) ? placed : usual;
}

// One row of an affine map: three factors and a shift.
inline void set_row(Transform& map, int row, const std::array<double, 4>& values) {
  map.x[row] = values[0], map.y[row] = values[1], map.z[row] = values[2], map.origin[row] = values[3];
}

}  // namespace raykiln
