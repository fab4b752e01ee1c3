// A binary tree over the lights, from which the kernels choose one by power and distance.
#pragma once

#include <span>
#include <vector>

#include "pack/packed_world.h"

namespace raykiln {

struct LocalLight {
  LightRecord record;
  Vec3 center;
  double radius;
  double intensity;                 // averaged over directions
  Vec3 facing = {};                 // of a flat lamp that shines to one side
  uint32_t voxel_light = NO_INDEX;  // the number by which the spans of voxel faces know it
};

// Puts the lights into the order of the leaves. Fewer than two need no nodes.
std::vector<LightNodeRecord> build_light_tree(std::vector<LocalLight>& lights);

// For the lights in that order. Empty unless some of them face one way.
std::vector<FacingRecord> find_facings(std::span<const LightNodeRecord> nodes, std::span<const LocalLight> lights);

}  // namespace raykiln
