// All that a path carries from one stage to the next.
#include "math/sampler.cl"
#include "shapes/ray.cl"
#include "shared/path_fields.h"

#define DECLARE_PATH_FIELD(Type, name, start) Type name;

typedef struct {
  // The first PATH_ROWS rows of words.
  Ray ray;
  Sampler sampler;
  PATH_FIELDS(DECLARE_PATH_FIELD)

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

INLINE void add_radiance(PathState* path, Vec3 radiance, Mask lanes) {
  path->radiance = choose(lanes, add(path->radiance, radiance), path->radiance);
}
