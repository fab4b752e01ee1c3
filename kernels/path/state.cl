// All that a path carries from one stage to the next.
#include "math/sampler.cl"
#include "media/uniform.cl"
#include "shared/path_fields.h"

#define KERNEL_HAS(feature) KERNEL_HAS_##feature
enum {
  KERNEL_HAS_media = HAS_MEDIA,
  KERNEL_HAS_clear_walls = HAS_CLEAR_WALLS,
  KERNEL_HAS_see_through = HAS_SEE_THROUGH,
  KERNEL_HAS_catchers = HAS_CATCHERS,
  KERNEL_HAS_splats = HAS_SPLATS,
  KERNEL_HAS_volumes = HAS_VOLUMES,
  KERNEL_HAS_caustics = HAS_CAUSTICS,
  KERNEL_HAS_guiding = HAS_GUIDING,
};

#define DECLARE_PATH_FIELD(Type, name, start, is_needed) Type name;

typedef struct {
  Ray ray;
  Sampler sampler;
  PATH_FIELDS(DECLARE_PATH_FIELD, KERNEL_HAS)

  // What goes to the film, which a path that has ended still has.
  Vec3 radiance;
  Mask covered;     // the camera ray hit something
  Mask caught;      // that is a shadow catcher ...
  Vec3 unshadowed;  // ... which would have this radiance if nothing were in the way
  Mask alive;
} PathState;

// Light that the path gains, times the transmittance along the ray.
typedef struct {
  Mask wanted;
  Ray ray;
  Float distance;
  Uint target;
  Passage passage;
  Vec3 radiance;
} ShadowRay;

enum { TO_LIGHT = 0, SHADOW_RAYS = SHADOW_RAYS_WITH(KERNEL_HAS) };

// Also the most clear walls that a shadow ray passes.
#define MOST_FREE_SEGMENTS 64u

INLINE Uint free_segments(const PathState* path) {
  return HAS_MEDIA || HAS_CLEAR_WALLS ? path->free_segments : (Uint)0;
}

// The most segments that the path may have, with those that do not count.
INLINE Uint depth_limit(const Scene* scene, const PathState* path) {
  const Uint limit = scene->frame->max_depth + free_segments(path);
  return HAS_VOLUMES && !scene->frame->counts_scatterings ? limit + path->scatterings : limit;
}

#define CHOOSE_Uint(mask, a, b) ((mask) ? (a) : (b))
#define CHOOSE_Float CHOOSE_Uint
#define CHOOSE_Vec3 choose
#define CHOOSE_Media choose_media

#define RESTORE_FIELD(Type, name, start, is_needed) \
  if (is_needed) path->name = CHOOSE_##Type(lanes, before->name, path->name);

INLINE void take_step_back(PathState* path, const PathState* before, Mask lanes) {
  path->ray = choose_ray(lanes, before->ray, path->ray);
  PATH_FIELDS(RESTORE_FIELD, KERNEL_HAS)
  path->radiance = choose(lanes, before->radiance, path->radiance);
  path->covered = lanes ? before->covered : path->covered;
  if (HAS_CATCHERS) path->caught = lanes ? before->caught : path->caught;
  if (HAS_CATCHERS) path->unshadowed = choose(lanes, before->unshadowed, path->unshadowed);
  path->alive |= lanes;
}

INLINE void add_radiance(PathState* path, Vec3 radiance, Mask lanes) {
  path->radiance = choose(lanes, add(path->radiance, radiance), path->radiance);
}
