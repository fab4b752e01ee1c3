#include "pack/shapes/general.h"

#include "pack/shapes/primitives.h"
#include "pack/shapes/thin_walls.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace {

struct GeneralShape {
  Vec3 center, axis;
  double radius = 0, extent = 0, area = 0;
  GeneralShapeType type;
  uint32_t variant = 0;
  bool has_inside = false;
};

GeneralShape as_general(const Disc& disc) {
  return {.center = disc.center,
          .axis = disc.normal,
          .radius = disc.radius,
          .extent = dot(disc.normal, disc.center),
          .area = pi * square(disc.radius),
          .type = SHAPE_DISC};
}

GeneralShape as_general(const Cylinder& cylinder) {
  const auto& [from, to, radius, ends, material, name] = cylinder;
  const double both_ends = ends == CylinderEnds::round ? 2 * radius : ends == CylinderEnds::capped ? radius : 0;
  return {.center = (from + to) / 2,
          .axis = normalize(to - from),
          .radius = radius,
          .extent = length(to - from) / 2,
          .area = 2 * pi * radius * (length(to - from) + both_ends),
          .type = SHAPE_CYLINDER,
          .variant = uint32_t(ends),
          .has_inside = ends != CylinderEnds::open};
}
static_assert(int(CylinderEnds::capped) == ENDS_CAPPED && int(CylinderEnds::round) == ENDS_ROUND);

// Level, so that a texture stands upright.
Vec3 across_axis(Vec3 axis, Vec3 up) {
  const Vec3 level = cross(up, axis);
  return normalize(length(level) > 1e-6 ? level : Vec3{1, 0, 0} - axis * axis.x);
}

}  // namespace

void pack_general_shapes(Scene& scene, PackedWorld& packed) {
  check_primitive_count(general_shape_count(scene), MOST_OF_KIND(GENERAL), "shapes");
  const Vec3 up = from_y_up(scene.up).y;
  ThinWalls thin_walls(scene.materials);
  for_each_general_shape(scene, [&](const auto& given) {
    const GeneralShape shape = as_general(given);
    packed.shapes.push_back({.center = to_triple(shape.center),
                             .radius = float(shape.radius),
                             .axis = to_triple(shape.axis),
                             .extent = float(shape.extent),
                             .across = to_triple(across_axis(shape.axis, up)),
                             .variant = shape.variant,
                             .type = uint32_t(shape.type),
                             .material = shape.has_inside ? given.material : thin_walls.of(given.material),
                             .light = NO_INDEX,
                             .area = float(shape.area)});
  });
  packed.frame.shape_count = uint32_t(packed.shapes.size());
  packed.features.general_shapes = !packed.shapes.empty();
}

}  // namespace raykiln
