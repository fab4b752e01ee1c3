// One step of a path: trace, shade, and trace the shadow ray.
#include "path/shade.cl"
#include "trace/trace.cl"

// Adds one segment to each live path, and returns the rays that it took.
INLINE Uint extend_path(const Scene* scene, PathState* path) {
  const Mask was_alive = path->alive;
  const Hit hit = closest_hit(scene, path->ray, opacity_key(path->sampler, path->depth, DIMENSION_OPACITY), was_alive);
  const ShadowRay shadow = shade(scene, path, hit);
  if (SAMPLES_LIGHTS && any_lane(shadow.wanted)) {
    const Uint random = opacity_key(path->sampler, path->depth, DIMENSION_SHADOW_OPACITY);
    const Vec3 passed = shadow_transmittance(scene, shadow.ray, shadow.distance, shadow.target, random, shadow.wanted);
    add_radiance(path, mul(shadow.radiance, passed), shadow.wanted & !is_black(passed));
  }
  return count_if(was_alive) + count_if(shadow.wanted);
}
