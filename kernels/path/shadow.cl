// What a shadow ray lets through. Clear thin walls pass exactly what a scattered ray would keep there.
#include "lobes/bsdf.cl"
#include "path/state.cl"
#include "trace/trace.cl"

// Black where the hit is on anything else. Moves the ray past it.
OUT_OF_LINE Vec3 pass_wall(const Scene* scene, Ray* ray, Hit hit, Uint random, Mask lanes) {
  lanes = has_flag(material_flags(scene, material_of(scene, hit, lanes), lanes), MATERIAL_CLEAR_WALL);
  if (!any_lane(lanes)) return splat(0.0f);
  const Surface surface = surface_at(scene, *ray, hit, lanes);
  Texels texels;
  const Float mix_choice = HAS_MIXES ? opacity_draw(random, ~hit.primitive) : (Float)0.0f;
  const Material material = material_at(scene, &surface, mix_choice, &texels, lanes);
  Bsdf bsdf;
  BsdfStorage storage;
  set_up_bsdf(&bsdf, &storage, scene, &surface, &material, negate(ray->direction));
  *ray = leave(&surface, ray->direction, ALL_LANES);
  return choose(has_flag(material.flags, MATERIAL_CLEAR_WALL), straight_transmittance(&bsdf), splat(0.0f));
}

// The share of light that gets along the ray from `distance`, past everything but `target`. `random` decides at
// surfaces that are partly transparent.
INLINE Vec3 shadow_transmittance(const Scene* scene, Ray ray, Float distance, Uint target, Uint random, Mask lanes) {
  Float limit = shadow_limit(distance);
  Vec3 passed = splat(1.0f);
  for (uint walls = 0; walls <= MOST_FREE_SEGMENTS; walls++) {
    const Hit hit = find_occluder(scene, ray, limit, target, random, HAS_CLEAR_WALLS, lanes);
    lanes &= hit.primitive != NO_INDEX;
    if (!HAS_CLEAR_WALLS || !any_lane(lanes)) break;
    const Vec3 start = ray.origin;
    passed = choose(lanes, mul(passed, pass_wall(scene, &ray, hit, random, lanes)), passed);
    limit -= dot3(sub(ray.origin, start), ray.direction);
    lanes &= !is_black(passed) & (limit > 0.0f);
    if (!any_lane(lanes)) break;
  }
  return choose(lanes, splat(0.0f), passed);
}
