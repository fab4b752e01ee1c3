// Shadow catchers. A path that the camera sends to one goes on as usual, and also notes what its first two rays would
// bring if nothing were in their way. Where nothing is, the two sums are equal, so only shadows have noise. What lies
// behind an obstacle is known only for the background, so lamps are left to the light samples alone.
#include "path/found_light.cl"

// Through glass, a catcher is caught just as often as the background would turn transparent.
INLINE Mask catch_paths(const Scene* scene, PathState* path, const Surface* surface, Mask lanes) {
  lanes = has_visibility(scene, surface->material, VISIBILITY_CATCHER, lanes & !path->caught);
  if (!any_lane(lanes)) return lanes;
  const Vec3 kept = uncover(path, DIMENSION_CATCHER, lanes);
  const Mask caught = lanes & !path->covered;
  path->throughput = choose(caught, splat(divide(1.0f, square(path->eta))), mul(path->throughput, kept));
  path->covered |= caught, path->caught |= caught;
  path->sees_through = lanes ? (Uint)0 : path->sees_through;
  path->caught_at = caught ? path->depth - free_segments(path) : path->caught_at;
  path->unshadowed = choose(caught, path->radiance, path->unshadowed);
  return caught;
}

// Adds what the light sample and the next ray would bring past any obstacle. Call it after scatter().
INLINE void note_unshadowed(const Scene* scene, PathState* path, const ShadowRay* to_light, Mask caught) {
  const Vec3 background = weighted_background(scene, path->ray.direction, path->scatter_pdf);
  const Vec3 light = add(choose(to_light->wanted, to_light->radiance, splat(0.0f)),
                         choose(path->alive, at_camera(scene, path, background, path->depth + 1u), splat(0.0f)));
  path->unshadowed = choose(caught, add(path->unshadowed, light), path->unshadowed);
}
