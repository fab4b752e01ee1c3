// The device's view of a scene. A kernel that needs one starts its parameters with SCENE_PARAMETERS.
#include "math/lanes.cl"
#include "shared/frame_records.h"
#include "shared/geometry_records.h"
#include "shared/grid_records.h"
#include "shared/material_records.h"
#include "shared/mesh_records.h"
#include "shared/octree_records.h"
#include "shared/scene_arrays.h"
#include "shared/texture_records.h"

typedef float4 Ball;  // centre and radius

#define SCENE_FIELD(Type, name) const __global Type* name;
#define SCENE_PARAMETER(Type, name) , const __global Type* restrict name
#define SCENE_VALUE(Type, name) , name

typedef struct {
  __constant FrameRecord* frame;
  SCENE_ARRAYS(SCENE_FIELD)
} Scene;

// A short list may come with its lengths as constants, so that its loops unroll.
#ifdef LISTED_SPHERES
#define HUGE_SPHERE_COUNT(scene) ((uint)LISTED_HUGE_SPHERES)
#define SPHERE_COUNT(scene) ((uint)LISTED_SPHERES)
#define QUAD_COUNT(scene) ((uint)LISTED_QUADS)
#else
#define HUGE_SPHERE_COUNT(scene) (scene)->frame->huge_sphere_count
#define SPHERE_COUNT(scene) (scene)->frame->sphere_count
#define QUAD_COUNT(scene) (scene)->frame->quad_count
#endif
#define PARTICLE_COUNT(scene) (HAS_PARTICLES ? (scene)->frame->particle_count : 0u)
#define FIRST_QUAD(scene) (SPHERE_COUNT(scene) + PARTICLE_COUNT(scene))
#define FIRST_TRIANGLE(scene) (FIRST_QUAD(scene) + QUAD_COUNT(scene))

// A voxel's face is named by its sheet, which is above every other primitive.
INLINE Mask is_voxel(Uint primitive) { return HAS_VOXELS ? IS_VOXEL_SHEET(primitive) : NO_LANES; }

#define SCENE_VOXELS(scene) \
  (Voxels) { (scene)->voxel_objects, (scene)->voxel_pool, (scene)->voxel_spans, (scene)->frame->voxel_object_count }

// Whether rays find the ordinary spheres and the particles through a structure, and not in the list.
#define HAS_STRUCTURE (HAS_BVH || HAS_GRID)

#define SCENE_PARAMETERS __constant FrameRecord* restrict frame SCENE_ARRAYS(SCENE_PARAMETER)
#define SCENE_FROM_PARAMETERS \
  { frame SCENE_ARRAYS(SCENE_VALUE) }
