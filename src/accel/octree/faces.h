// The faces of a voxel model that rays can hit.
#pragma once

#include <cstdint>
#include <functional>

#include "accel/octree/octree.h"
#include "scene/scene.h"

namespace raykiln {

// In the terms of kernels/shared/octree_records.h.
struct VoxelFace {
  uint32_t side = 0, plane = 0, u = 0, v = 0;
  VoxelEntry entry = 0;

  uint32_t place() const { return u | v << 16; }
};

// Visits the faces of the voxels whose entry is `wanted`, where they meet air or are opaque and meet glass.
void for_each_exposed_face(const VoxelModel& model, const VoxelPalette& palette,
                           const std::function<bool(VoxelEntry)>& wanted,
                           const std::function<void(const VoxelFace&)>& visit);

// The faces from this one on, `width` along u and `height` along v, among the cells. Its edges' cross product points
// out of the voxels.
Quad face_rectangle(const VoxelFace& face, uint32_t width = 1, uint32_t height = 1);

}  // namespace raykiln
