// All that a path carries from one stage to the next.
#include "geometry/ray.cl"
#include "math/sampler.cl"

typedef struct {
  Mask alive;
  Ray ray;
  Uint depth;  // segments traced so far
  Sampler sampler;
  Vec3 throughput;
  Vec3 radiance;
  Float scatter_pdf;  // of the ray's direction; 0 from the camera or a perfectly smooth surface
  Float eta;          // the index of refraction here over that at the camera
  Mask covered;       // the camera ray hit something
} PathState;

// Light that the path gains if nothing is in the way.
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
