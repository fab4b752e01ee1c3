#pragma once

#include "pack/lights/light_tree.h"
#include "pack/shapes/voxels.h"

namespace raykiln {

// Adds a light for each placement of each group. Their emitters are the spans, which learn their numbers.
void add_voxel_groups(const Scene& scene, const std::vector<VoxelLampGroup>& groups, std::vector<LocalLight>& lights,
                      PackedWorld& packed);

}  // namespace raykiln
