// The light that a path's own ray finds: that of the background, and of the surface that it hits.
#include "caustics/weights.cl"
#include "lobes/material.cl"
#include "path/state.cl"

// What `radiance` is worth at the camera. Light that has bounced more than once is held to --clamp.
INLINE Vec3 at_camera(const Scene* scene, const PathState* path, Vec3 radiance, Uint segments) {
  radiance = mul(path->throughput, radiance);
  if (!HAS_CLAMP) return radiance;
  const Float excess = largest(radiance) / scene->frame->clamp;
  return choose((segments - free_segments(path) > 2u) & (excess > 1.0f), scale(radiance, divide(1.0f, excess)),
                radiance);
}

// The lanes whose light photons may bring too.
INLINE Mask ends_caustic(const PathState* path, Mask lanes) {
  return HAS_CAUSTICS ? lanes & (path->catchment > 0.0f) : NO_LANES;
}

// Alpha has one channel. So the part of the background that glass and media let through in all colours becomes
// transparency, and the rest stays in the picture. Returns the share of its throughput that a path keeps if its pixel
// stays covered.
INLINE Vec3 uncover(PathState* path, uint dimension, Mask lanes) {
  if (!HAS_VOLUMES) path->covered &= !(lanes & (path->depth == 1u));
  lanes &= path->covered & (path->sees_through != 0u);
  if (!HAS_SEE_THROUGH || !any_lane(lanes)) return splat(1.0f);
  const Vec3 passed = scale(path->throughput, square(path->eta));
  const Float clear = minimum(smallest(passed), 1.0f);
  path->covered &= !(lanes & (sample_2d(path->sampler, path->depth, dimension).x < clear));
  const Vec3 tint = vec3(divide(clear, passed.x), divide(clear, passed.y), divide(clear, passed.z));
  return choose(lanes & (clear > 0.0f), scale(sub(splat(1.0f), tint), divide(1.0f, 1.0f - clear)), splat(1.0f));
}

INLINE void escape(const Scene* scene, PathState* path, Mask lanes) {
  path->alive &= !lanes;
  Vec3 kept = splat(1.0f);
  if (HAS_ALPHA) {
    kept = uncover(path, DIMENSION_LIGHT, lanes);
    lanes &= path->covered;
  }
  const Vec3 background = HAS_CAUSTICS ? background_beside_photons(scene, path->ray, path->scatter_pdf, path->catchment,
                                                                   ends_caustic(path, lanes))
                                       : weighted_background(scene, path->ray.direction, path->scatter_pdf);
  add_radiance(path, at_camera(scene, path, mul(background, kept), path->depth), lanes);
}

INLINE void gather_emission(const Scene* scene, PathState* path, const Surface* surface, const Material* material) {
  const Mask emits = has_flag(material->flags, MATERIAL_EMITS);
  if (!any_lane(emits)) return;
  const Ray ray = path->ray;
  Float weight =
      emission_weight(scene, ray, HAS_CLEAR_WALLS ? path->run_up : (Float)0.0f, surface, path->scatter_pdf, emits);
  // See path/catcher.cl.
  if (HAS_CATCHERS)
    weight = (path->caught & (path->caught_at + 1u == path->depth - free_segments(path)) & (weight < 1.0f))
                 ? (Float)0.0f
                 : weight;
  const Mask shared = ends_caustic(path, emits);
  if (HAS_CAUSTICS && HAS_AREA_LIGHTS && any_lane(shared))
    weight *= share_beside_photons(scene, path->catchment, light_number_at(scene, surface, shared), NO_LANES,
                                   ray.origin, ray.direction, shared);
  add_radiance(path, at_camera(scene, path, scale(material->emission, weight), path->depth), emits);
}
