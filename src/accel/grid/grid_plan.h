// Where a scene's grids lie and how fine they are. The device fills them: see render/grid/grid_builder.h.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/particles.h"
#include "shared/grid_records.h"

namespace raykiln {

struct GridPlan {
  struct Kind {
    uint32_t count = 0;
    uint32_t first_level = 0, level_count = 0;
    std::vector<uint8_t> choices;  // each primitive's level, from the first; empty where all lie in the first
  };

  std::vector<GridLevel> levels;
  std::array<Kind, 2> kinds;  // by GridKind
  uint32_t cell_count = 0;
  double crowding = 0;  // how many times fuller than wanted a typical primitive's cell is, from 1 up
};

// Triangles are BvhCompactTriangle records. The same input gives the same plan on any number of threads.
// What is not finite or reaches beyond 1e18 is left out, as from a BVH.
GridPlan plan_grid(std::span<const Particle> balls, std::span<const float4> triangles, bool for_cpu);

}  // namespace raykiln
