// The device's view of a scene. A kernel that needs one starts its parameters with SCENE_PARAMETERS.
#include "math/gather.cl"
#include "shapes/pages.cl"
#include "shared/frame_records.h"
#include "shared/geometry_records.h"
#include "shared/grid_records.h"
#include "shared/guide_records.h"
#include "shared/material_records.h"
#include "shared/medium_records.h"
#include "shared/mesh_records.h"
#include "shared/octree_records.h"
#include "shared/scene_arrays.h"
#include "shared/texture_records.h"
#include "shared/volume_records.h"

typedef float4 Ball;  // centre and radius

#define SCENE_FIELD(Type, name) const __global Type* name;
#define SCENE_PARAMETER(Type, name) , const __global Type* restrict name
#define SCENE_VALUE(Type, name) , name

typedef struct {
  __constant FrameRecord* frame;
  SCENE_ARRAYS(SCENE_FIELD)
  __global TrailRecord* trails;
  Paging paging;
} Scene;

// A short list may come with its lengths as constants, so that its loops unroll.
#ifdef LISTED_SPHERES
#define HUGE_SPHERE_COUNT(scene) ((uint)LISTED_HUGE_SPHERES)
#define SPHERE_COUNT(scene) ((uint)LISTED_SPHERES)
#define QUAD_COUNT(scene) ((uint)LISTED_QUADS)
#else
#define HUGE_SPHERE_COUNT(scene) (HAS_SPHERES ? (scene)->frame->huge_sphere_count : 0u)
#define SPHERE_COUNT(scene) (HAS_SPHERES ? (scene)->frame->sphere_count : 0u)
#define QUAD_COUNT(scene) (scene)->frame->quad_count
#endif
#define PARTICLE_COUNT(scene) (HAS_PARTICLES ? (scene)->frame->particle_count : 0u)
#define STICK_COUNT(scene) (HAS_STICKS ? (scene)->frame->stick_count : 0u)
#define SHAPE_COUNT(scene) (HAS_GENERAL_SHAPES ? (scene)->frame->shape_count : 0u)
#define EXACT_COUNT(scene) \
  (SPHERE_COUNT(scene) + PARTICLE_COUNT(scene) + QUAD_COUNT(scene) + SHAPE_COUNT(scene) + STICK_COUNT(scene))
// The spheres that come before the particles in the scene's balls.
#define SPHERE_BALLS(scene) (SPHERE_COUNT(scene) - HUGE_SPHERE_COUNT(scene))

// is_sphere, is_triangle and so on, for the primitive of a hit. They cost nothing in a scene with one kind.
#define PLUS_FEATURE(KIND, name, code, bits, feature) +(feature)
enum { KINDS_IN_SCENE = 0 PRIMITIVE_KINDS(PLUS_FEATURE) };
#define DEFINE_KIND_TEST(KIND, name, code, bits, feature)                                      \
  INLINE Mask is_##name(Uint primitive) {                                                      \
    return !(feature) ? NO_LANES : KINDS_IN_SCENE == 1 ? ALL_LANES : IS_KIND(KIND, primitive); \
  }
PRIMITIVE_KINDS(DEFINE_KIND_TEST)

#define HAS_TEXTURES (HAS_MESHES || HAS_SHAPE_TEXTURES)

INLINE Vec3 scene_up(const Scene* scene) {
  return vec3(0.0f, scene->frame->z_is_up ? 0.0f : 1.0f, scene->frame->z_is_up ? 1.0f : 0.0f);
}

INLINE Vec3 linear_color(const Scene* scene, Uint srgb) {
  return vec3(gather_float(scene->srgb_table, srgb & 255u), gather_float(scene->srgb_table, srgb >> 8 & 255u),
              gather_float(scene->srgb_table, srgb >> 16 & 255u));
}

#define SCENE_VOXELS(scene)                                                                   \
  (Voxels) {                                                                                  \
    (scene)->voxel_objects, (scene)->voxel_pool, (scene)->voxel_paints, (scene)->voxel_spans, \
        (scene)->frame->voxel_object_count, (scene)->paging                                   \
  }

// Whether rays find the ordinary spheres and the particles through a structure, and not in the list.
#define HAS_STRUCTURE (HAS_BVH || HAS_GRID)

#define SCENE_PARAMETERS                                                                                       \
  __constant FrameRecord *restrict frame SCENE_ARRAYS(SCENE_PARAMETER), __global TrailRecord *restrict trails, \
      __global PagingRecord *paging
#define STREAMED_SCENE_FROM_PARAMETERS(stalls)                  \
  {                                                             \
    frame SCENE_ARRAYS(SCENE_VALUE), trails, { paging, stalls } \
  }
// For a kernel that is never run on a scene that is streamed.
#define SCENE_FROM_PARAMETERS STREAMED_SCENE_FROM_PARAMETERS(0)
