// A scene's voxel objects as the flat arrays that the kernels read, and their lights.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/scene.h"
#include "scene/voxels.h"
#include "shared/octree_records.h"

namespace raykiln {

struct VoxelLight {
  Quad quad;  // in the world; the cross product of its edges points out of the voxels
  uint32_t sheet = 0;
};

// The lamps of a model that has too many for a light each. Its placements share their spans.
struct VoxelLampGroup {
  struct Placement {
    uint32_t object;
    Transform to_world;
  };
  uint32_t first_span = 0;
  std::vector<uint32_t> materials;  // of each span
  std::vector<Placement> placements;
};

struct VoxelLights {
  std::vector<VoxelLight> single;
  std::vector<VoxelLampGroup> groups;
};

struct PackedVoxels {
  std::vector<VoxelObjectRecord> objects;
  std::vector<uint32_t> pool, paints;
  std::vector<VoxelSpanRecord> spans;  // the light of each is an index into `lights.single`, or none
  VoxelLights lights;
};

// Placements of one model in one material share a tree. Models without voxels are left out.
PackedVoxels pack_voxels(std::span<const VoxelModel> models, std::span<const VoxelInstance> instances,
                         std::span<const Material> materials);

}  // namespace raykiln
