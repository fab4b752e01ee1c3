// One step of a path: trace, shade, and trace the shadow rays.
#include "path/shade.cl"
#include "path/shadow.cl"

// Adds one segment to each live path, and returns the rays that it took.
INLINE Uint extend_path(const Scene* scene, PathState* path) {
  Uint rays = count_if(path->alive);
  const Hit hit =
      closest_hit(scene, path->ray, opacity_key(path->sampler, path->depth, DIMENSION_OPACITY), path->alive);
  ShadowRay shadows[SHADOW_RAYS];
  shade(scene, path, hit, shadows);
  // The second ray takes the first's place, so that tracing is compiled once.
  for (uint i = 0; SAMPLES_LIGHTS && i < SHADOW_RAYS; i++, shadows[0] = shadows[SHADOW_RAYS - 1]) {
    const ShadowRay* shadow = shadows;
    if (!any_lane(shadow->wanted)) continue;
    const Uint random = opacity_key(path->sampler, path->depth, DIMENSION_SHADOW_OPACITY);
    const Vec3 passed = shadow_transmittance(scene, shadow->ray, shadow->distance, shadow->target, shadow->passage,
                                             random, shadow->wanted);
    add_radiance(path, mul(shadow->radiance, passed), shadow->wanted & !is_black(passed));
    rays += count_if(shadow->wanted);
  }
  return rays;
}
