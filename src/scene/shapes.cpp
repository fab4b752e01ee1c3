#include "scene/shapes.h"

#include <cmath>

namespace raykiln {

std::array<Vec3, 4> corners(const Quad& quad) {
  return {quad.corner, quad.corner + quad.edge_u, quad.corner + quad.edge_u + quad.edge_v, quad.corner + quad.edge_v};
}

Box bounds(const Sphere& sphere) {
  return {sphere.center - Vec3::all(sphere.radius), sphere.center + Vec3::all(sphere.radius)};
}

Box bounds(const Quad& quad) {
  Box box;
  for (const Vec3 corner : corners(quad)) box.extend(corner);
  return box;
}

Box bounds(const Disc& disc) {
  const auto [x, y, z] = disc.normal;
  const Vec3 reach = Vec3{std::hypot(y, z), std::hypot(z, x), std::hypot(x, y)} * disc.radius;
  return {disc.center - reach, disc.center + reach};
}

void move_and_scale(Disc& disc, Vec3 origin, double scale) {
  disc.center = (disc.center - origin) * scale;
  disc.radius *= scale;
}

Box bounds(const Cylinder& cylinder) {
  Box box;
  for (const Vec3 end : {cylinder.from, cylinder.to})
    box.extend(cylinder.ends == CylinderEnds::round
                   ? bounds(Sphere{end, cylinder.radius})
                   : bounds(Disc{end, normalize(cylinder.to - cylinder.from), cylinder.radius}));
  return box;
}

void move_and_scale(Cylinder& cylinder, Vec3 origin, double scale) {
  cylinder.from = (cylinder.from - origin) * scale;
  cylinder.to = (cylinder.to - origin) * scale;
  cylinder.radius *= scale;
}

}  // namespace raykiln
