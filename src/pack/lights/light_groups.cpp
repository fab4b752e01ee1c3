#include "pack/lights/light_groups.h"

namespace raykiln {

void add_light_group(const EmitterTree& tree, const GroupPlacement& placement, std::vector<LocalLight>& lights,
                     PackedWorld& packed) {
  if (tree.first == tree.end) return;
  packed.features.light_groups = true;
  packed.light_groups.resize(PART_GROUP(packed.frame, packed.parts.size()));
  LightGroupRecord& record = packed.light_groups[placement.group];
  record = {.root = tree.root, .first = tree.first, .end = tree.end, .light = NO_INDEX};
  const Transform& t = placement.to_world;
  if (t.determinant() == 0) return;
  write_rows(inverse(t), record.to_tree);

  // How lengths and areas grow. Only the noise depends on them, so estimates will do.
  const auto squares = [](Vec3 x, Vec3 y, Vec3 z) { return Vec3{dot(x, x), dot(y, y), dot(z, z)}; };
  const double stretch_squared = mean(squares(t.x, t.y, t.z));
  const double area = std::sqrt(dot(placement.facing, squares(cross(t.y, t.z), cross(t.z, t.x), cross(t.x, t.y))));
  lights.push_back({.record = {.kind = LIGHT_GROUP, .primitive = placement.group},
                    .center = t.point(tree.glow.center),
                    .radius = std::sqrt(2 * tree.glow.spread * stretch_squared),
                    .intensity = tree.glow.intensity * area * placement.brightness});
}

}  // namespace raykiln
