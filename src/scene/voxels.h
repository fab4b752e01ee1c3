// Sparse voxel models and their placements.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/transform.h"
#include "scene/material.h"

namespace raykiln {

// A voxel fills the unit cube from its cell's coordinates upward.
using Cell = Vector3<int32_t>;

// An index into a model's palette.
using VoxelEntry = uint16_t;
constexpr VoxelEntry no_voxel = 0xffff;

constexpr int32_t max_voxel_side = 0xffff;
constexpr int32_t max_voxelize_resolution = 16384;

// Space is divided into 4x4x4 parts, again and again. A cell's key lists the part that holds it at each level, six bits
// to a level, so sorting by key brings together whatever shares a part.
uint64_t cell_key(Cell cell);
Cell cell_from_key(uint64_t key);
constexpr uint32_t index_in_brick(Cell cell) { return (cell.x & 3) | (cell.y & 3) << 2 | (cell.z & 3) << 4; }
constexpr Cell cell_in_brick(int index) { return {index & 3, index >> 2 & 3, index >> 4 & 3}; }

// 4x4x4 cells, of which at least one is filled.
struct VoxelBrick {
  uint64_t key = 0;          // of its lowest cell
  uint64_t mask = 0;         // a bit at the index_in_brick of each voxel
  uint32_t first_entry = 0;  // its voxels' entries follow each other in the order of their bits
};

struct VoxelPaint {
  uint32_t color = 0xffffff;  // 0xBBGGRR in sRGB, which multiplies the material's
  uint32_t material = 0;
};

struct VoxelModel {
  Transform from_cells;            // to the file's own coordinates
  Cell size;                       // every voxel lies in [0, size), which is at most max_voxel_side
  std::vector<VoxelBrick> bricks;  // sorted by key
  std::vector<VoxelEntry> entries;
  std::vector<VoxelPaint> palette;
  uint64_t stated_count = 0;  // of voxels, before those that overlap were merged

  // The brick that holds a cell, which may lie anywhere. Null if there is none.
  const VoxelBrick* brick_at(Cell cell) const;
  VoxelEntry entry_in(const VoxelBrick* brick, uint32_t index) const {
    if (brick == nullptr || (brick->mask >> index & 1) == 0) return no_voxel;
    return entries[brick->first_entry + std::popcount(brick->mask & ((uint64_t(1) << index) - 1))];
  }
  VoxelEntry entry_at(Cell cell) const { return entry_in(brick_at(cell), index_in_brick(cell)); }
};

struct VoxelInstance {
  uint32_t model = 0;
  Transform transform;
  std::optional<uint32_t> material;  // replaces the whole palette
  uint32_t name = 0;
};

// A model with the materials that its palette counts, before both join a scene.
struct VoxelAsset {
  VoxelModel model;
  std::vector<Material> materials;
};

// Round the placed model's own box; empty for a model without voxels.
Box bounds(const VoxelModel& model, const Transform& transform);

// Collects voxels in any order. The last one in a cell stays.
class VoxelCanvas {
 public:
  // Each coordinate is in [0, max_voxel_side).
  void set(Cell cell, VoxelEntry entry);
  size_t brick_count() const { return bricks_.size(); }
  VoxelModel to_model(std::vector<VoxelPaint> palette) const;

 private:
  struct Brick {
    uint64_t mask = 0;
    std::array<VoxelEntry, 64> entries{};
  };
  std::unordered_map<uint64_t, Brick> bricks_;
  Cell size_;
};

}  // namespace raykiln
