// Rays through voxel objects: on the device, and by a plain walk over a dense grid in double precision.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "pack/shapes/voxels.h"

namespace raykiln::test {

struct VoxelRay {
  Vec3f origin, direction;
  float t_max = infinity;
  uint32_t from_sheet = NO_INDEX, from_place = NO_INDEX;
};

struct VoxelHit {
  float t = 0;
  uint32_t sheet = NO_INDEX, place = NO_INDEX, entry = no_voxel, beside = no_voxel;
  // Only from the device.
  Vec3f position, normal;
  uint32_t material = 0, color = 0, light = NO_INDEX;

  bool is_same_face(const VoxelHit& other) const {
    return sheet == other.sheet &&
           (sheet == NO_INDEX || (place == other.place && entry == other.entry && beside == other.beside));
  }
};

std::vector<VoxelHit> trace_on_device(const PackedVoxels& voxels, const std::vector<VoxelRay>& rays);

class DenseGrid {
 public:
  explicit DenseGrid(const VoxelAsset& asset);

  // Among the cells of object 0. Each plane is moved by `jitter`, if given, whenever it is looked at.
  VoxelHit walk(Vec3 origin, Vec3 direction, const std::function<double()>& jitter = {}) const;

 private:
  VoxelEntry entry_at(const int* cell) const;
  int medium(VoxelEntry entry) const { return entry == no_voxel ? 0 : media_[entry]; }

  int size_[3];
  std::vector<VoxelEntry> entries_;
  std::vector<int> media_;
};

}  // namespace raykiln::test
