// The triangles of marching cubes (Lorensen and Cline 1987). The bits of a cube's corner are its x, y and z.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "scene/voxels.h"

namespace raykiln {

constexpr Cell corner_offset(int corner) { return {corner & 1, corner >> 1 & 1, corner >> 2}; }

struct CubeEdge {
  int corner = 0, axis = 0;  // it runs up that axis from that corner

  auto operator<=>(const CubeEdge&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
};

// `inside` has a bit for each corner. The triangles face the others, and meet those of the next cubes without a gap.
std::span<const std::array<CubeEdge, 3>> cube_triangles(uint32_t inside);

}  // namespace raykiln
