// A scene as the flat arrays that the kernels read.
#pragma once

#include <vector>

#include "accel/grid/grid_plan.h"
#include "accel/record_values.h"
#include "scene/particles.h"
#include "shared/frame_records.h"
#include "shared/geometry_records.h"
#include "shared/material_records.h"
#include "shared/mesh_records.h"
#include "shared/octree_records.h"
#include "shared/scene_arrays.h"
#include "shared/texture_records.h"

namespace raykiln {

// What the kernels need for a scene. The rest is compiled out.
#define SCENE_FEATURES(FEATURE)                     \
  FEATURE(many_spheres, HAS_MANY_SPHERES)           \
  FEATURE(particles, HAS_PARTICLES)                 \
  FEATURE(quads, HAS_QUADS)                         \
  FEATURE(meshes, HAS_MESHES)                       \
  FEATURE(voxels, HAS_VOXELS)                       \
  FEATURE(bvh, HAS_BVH)                             \
  FEATURE(wide_bvh, HAS_WIDE_BVH)                   \
  FEATURE(grid, HAS_GRID)                           \
  FEATURE(grid_balls, HAS_GRID_BALLS)               \
  FEATURE(grid_triangles, HAS_GRID_TRIANGLES)       \
  FEATURE(mirror, HAS_MIRROR)                       \
  FEATURE(glass, HAS_GLASS)                         \
  FEATURE(pbr, HAS_PBR)                             \
  FEATURE(transmission, HAS_TRANSMISSION)           \
  FEATURE(clearcoat, HAS_CLEARCOAT)                 \
  FEATURE(sphere_lights, HAS_SPHERE_LIGHTS)         \
  FEATURE(quad_lights, HAS_QUAD_LIGHTS)             \
  FEATURE(point_lights, HAS_POINT_LIGHTS)           \
  FEATURE(light_tree, HAS_LIGHT_TREE)               \
  FEATURE(suns, HAS_SUNS)                           \
  FEATURE(environment_map, HAS_ENVIRONMENT_MAP)     \
  FEATURE(samples_environment, SAMPLES_ENVIRONMENT) \
  FEATURE(sobol, SOBOL)                             \
  FEATURE(roulette, HAS_ROULETTE)                   \
  FEATURE(clamp, HAS_CLAMP)                         \
  FEATURE(alpha, HAS_ALPHA)

struct Features {
#define DECLARE(field, MACRO) bool field = false;
  SCENE_FEATURES(DECLARE)
#undef DECLARE
};

// The kernels read it as a float4, so a set's particles need no copy.
using Ball = Particle;
static_assert(sizeof(Ball) == sizeof(float4));

struct PackedScene {
  FrameRecord frame{};
  Features features;
  GridPlan grid;  // from which the device makes the grid's levels, cells, items and clearances
#define DECLARE(Type, name) std::vector<Type> name;
  SCENE_ARRAYS(DECLARE)
#undef DECLARE
};

inline uint32_t first_quad(const FrameRecord& frame) { return frame.sphere_count + frame.particle_count; }
inline uint32_t first_triangle(const FrameRecord& frame) { return first_quad(frame) + frame.quad_count; }

}  // namespace raykiln
