// The exposed faces of emissive voxels, merged into rectangles that can be sampled as lights.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "accel/octree/faces.h"

namespace raykiln {

// Faces of one material in one plane.
struct VoxelLamp {
  VoxelFace first;
  uint32_t width = 1, height = 1;
  uint32_t material = 0;
};

// No two overlap.
std::vector<VoxelLamp> find_lamps(const VoxelModel& model, const VoxelPalette& palette,
                                  std::span<const Material> materials);

}  // namespace raykiln
