// A world as the flat arrays that the kernels read. Its frame and features lack what a view adds.
#pragma once

#include <memory>
#include <vector>

#include "accel/grid/grid_plan.h"
#include "accel/record_values.h"
#include "pack/features.h"
#include "pack/page_source.h"
#include "scene/anchor.h"
#include "scene/id_names.h"
#include "shared/frame_records.h"
#include "shared/geometry_records.h"
#include "shared/guide_records.h"
#include "shared/material_records.h"
#include "shared/medium_records.h"
#include "shared/mesh_records.h"
#include "shared/octree_records.h"
#include "shared/scene_arrays.h"
#include "shared/texture_records.h"
#include "shared/volume_records.h"

namespace raykiln {

// The kernels read it as a float4, so a set's particles need no copy.
using Ball = Particle;
static_assert(sizeof(Ball) == sizeof(float4));

struct LightLevels {
  double peak = 0;     // the greatest radiance that a ray can meet
  double typical = 0;  // roughly that of a white surface in view
};

// A subtree of the lights that have a position.
struct LampCluster {
  uint32_t root, first, end;
  Box box;
  double intensity = 0, area = 0;  // both averaged over directions
};

struct SolidRegion {
  Box box;
  bool is_pool;  // under an open surface
};

struct PackedWorld {
  FrameRecord frame{};
  Features features;
  Anchor anchor;
  Box bounds;                              // on the device
  Box casters;                             // round what may make caustics
  std::vector<SolidRegion> solid_regions;  // no point outside them is in a medium
  std::vector<Box> medium_bounds;          // round the solids that have each
  double glow_of_media = 0;                // about the greatest radiance of the uniform ones
  LightLevels light_levels;
  std::vector<LampCluster> lamp_clusters;
  std::vector<Vec3> lamp_places;  // of the lights, where photons may start in a medium
  GridPlan grid;                  // from which the device makes the grid's levels, cells, items and clearances
#define DECLARE(Type, name) std::vector<Type> name;
  WORLD_ARRAYS(DECLARE)
#undef DECLARE
  std::vector<uint32_t> voxel_pool;
  std::shared_ptr<const PageSource> brick_pages;
  std::optional<uint64_t> device_memory;  // as in Settings
  IdNames id_names;                       // only where the settings ask for the id layer
  uint64_t film_bytes = 0;                // of its largest pictures
};

}  // namespace raykiln
