// The colours and materials of a .vox file, which share their indices from 1 to 255.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "formats/vox/chunk.h"
#include "scene/voxels.h"

namespace raykiln::vox {

class Palette {
 public:
  // MagicaVoxel's own colours, all diffuse.
  Palette();

  void read_colors(Chunk& chunk);
  void read_material(Chunk& chunk);
  void read_old_material(Chunk& chunk);

  // A paint for each index. Adds the materials of those that are used.
  std::vector<VoxelPaint> paints(const std::bitset<256>& used, std::vector<Material>& materials) const;

 private:
  // In the ranges of MagicaVoxel's sliders.
  struct Finish {
    bool glossy = false;
    double metal = 0, glass = 0, emit = 0, power = 0, roughness = 0.1, ior = 1.3;
  };

  Material material_of(size_t index) const;

  std::array<uint32_t, 256> colors_{};
  std::array<Finish, 256> finishes_;
};

}  // namespace raykiln::vox
