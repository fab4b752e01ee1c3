// Placements of a tree of emitters, each as one light.
#pragma once

#include "core/transform.h"
#include "pack/lights/emitter_tree.h"
#include "pack/lights/light_tree.h"

namespace raykiln {

struct GroupPlacement {
  uint32_t group;  // PARTICLE_GROUP, VOXEL_GROUP or PART_GROUP
  Transform to_world = {};
  double brightness = 1;             // which the tree's intensities leave out
  Vec3 facing = Vec3::all(1.0 / 3);  // the mean square of the emitters' normals along each axis
};

void add_light_group(const EmitterTree& tree, const GroupPlacement& placement, std::vector<LocalLight>& lights,
                     PackedWorld& packed);

inline bool is_grouped(const PackedWorld& packed, uint32_t group) {
  return !packed.light_groups.empty() && packed.light_groups[group].end > 0;
}

}  // namespace raykiln
