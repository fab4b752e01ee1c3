// All that a path carries from one stage to the next.
#include "lobes/media.cl"
#include "math/sampler.cl"
#include "shared/path_fields.h"

#define KERNEL_HAS(feature) KERNEL_HAS_##feature
enum {
  KERNEL_HAS_media = HAS_MEDIA,
  KERNEL_HAS_clear_walls = HAS_CLEAR_WALLS,
  KERNEL_HAS_see_through = HAS_SEE_THROUGH,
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
  Mask covered;  // the camera ray hit something
  Mask alive;
} PathState;

// Light that the path gains, times the transmittance along the ray.
typedef struct {
  Mask wanted;
  Ray ray;
  Float distance;
  Uint target;
  Vec3 radiance;
} ShadowRay;

// The first goes to a light, and the last, if there are two, to a photon.
enum { TO_LIGHT = 0, SHADOW_RAYS = 1 + HAS_CAUSTICS };

// Also the most clear walls that a shadow ray passes.
#define MOST_FREE_SEGMENTS 64u

INLINE Uint free_segments(const PathState* path) {
  return HAS_MEDIA || HAS_CLEAR_WALLS ? path->free_segments : (Uint)0;
}

INLINE void add_radiance(PathState* path, Vec3 radiance, Mask lanes) {
  path->radiance = choose(lanes, add(path->radiance, radiance), path->radiance);
}
