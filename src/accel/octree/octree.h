// Sparse voxel octrees, for kernels/trace/octree.cl. kernels/shared/octree_records.h describes their words.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "scene/voxels.h"
#include "shared/octree_records.h"

namespace raykiln {

// What a model's entries stand for in one placement of it.
class VoxelPalette {
 public:
  VoxelPalette(const VoxelModel& model, std::span<const Material> materials, std::optional<uint32_t> replacement = {});

  const std::vector<VoxelPaint>& paints() const { return paints_; }
  VoxelMedium medium(VoxelEntry entry) const { return entry == no_voxel ? VOXEL_AIR : media_[entry]; }

 private:
  std::vector<VoxelPaint> paints_;
  std::vector<VoxelMedium> media_;
};

// Appends a model that has voxels to the pool, and its palette to the paints. The record lacks its transform and its
// spans.
VoxelObjectRecord build_octree(const VoxelModel& model, const VoxelPalette& palette, std::vector<uint32_t>& pool,
                               std::vector<uint32_t>& paints);

}  // namespace raykiln
