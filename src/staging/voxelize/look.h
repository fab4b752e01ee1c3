// What a point of a mesh looks like, in few enough bits that voxels can share palette entries.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "scene/scene.h"
#include "scene/texels.h"
#include "scene/voxels.h"

namespace raykiln {

// From the top: a material, what its other textures make of it, and 24 bits of sRGB tint.
using Look = uint64_t;

// The looks of one triangle of an instance, whose corners are given in the space that points are asked for in.
class TriangleLooks {
 public:
  TriangleLooks(const Scene& scene, const Instance& instance, uint32_t triangle, const std::array<Vec3, 3>& corners);

  // None where alpha cuts the surface out.
  std::optional<Look> at(Vec3 point) const;

  // Of surfaces that share a cell the highest shows, so that no lamp is lost and no window opens a wall.
  int priority(Look look) const;

 private:
  template <size_t size>
  std::array<float, size> blend(const std::vector<std::array<float, size>>& attribute, Vec3 weights) const;
  TexelBytes texel(TextureSlot slot, Vec3 weights) const;

  const Scene& scene_;
  const Mesh& mesh_;
  uint32_t material_index_;
  const Material& material_;
  std::array<uint32_t, 3> vertices_;
  bool has_colors_;
  Vec3 corner_, to_second_, to_third_;  // the last two give a point's weights
};

// Gives each look an entry, and the asset its palette and materials. Tints lose low bits if there are too many.
std::unordered_map<Look, VoxelEntry> make_palette(const Scene& scene, const std::vector<Look>& looks,
                                                  VoxelAsset& asset);

}  // namespace raykiln
