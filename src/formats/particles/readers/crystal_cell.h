// A cell as crystallographers give it.
#pragma once

#include <array>
#include <cmath>
#include <optional>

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

}  // namespace raykiln
