// What a shadow ray lets through. Clear thin walls pass exactly what a scattered ray would keep there.
#include "lobes/bsdf.cl"
#include "media/transmittance.cl"
#include "path/state.cl"
#include "trace/trace.cl"

// Black where the hit is on anything else. Moves the ray past it.
OUT_OF_LINE Vec3 pass_wall(const Scene* scene, Ray* ray, Media* media, Hit hit, Uint random, Mask lanes) {
  lanes = has_flag(material_flags(scene, material_of(scene, hit, lanes), lanes), MATERIAL_CLEAR_WALL);
  if (!any_lane(lanes)) return splat(0.0f);
  const Surface surface = surface_at(scene, *ray, hit, lanes);
  Texels texels;
  const Float mix_choice = HAS_MIXES ? opacity_draw(random, ~hit.primitive) : (Float)0.0f;
  Material material = material_at(scene, &surface, mix_choice, &texels, lanes);
  Boundary boundary = {.may_touch = NO_LANES};
  if (HAS_VOLUMES) {
    boundary = meet_boundary(scene, *media, &surface, &material);
    *media = boundary.beyond;
  }
  Bsdf bsdf;
  BsdfStorage storage;
  set_up_bsdf(&bsdf, &storage, scene, &surface, &material, negate(ray->direction));
  *ray = leave_boundary(&surface, &boundary, ray->direction, ALL_LANES);
  return choose(has_flag(material.flags, MATERIAL_CLEAR_WALL), straight_transmittance(&bsdf), splat(0.0f));
}

// The share of light that gets along the ray from `distance`, past everything but `target`. `random` decides at
// surfaces that are partly transparent.
INLINE Vec3 shadow_transmittance(const Scene* scene, Ray ray, Float distance, Uint target, Passage passage, Uint random,
                                 Mask lanes) {
  Float limit = shadow_limit(distance);
  Vec3 passed = splat(1.0f);
  for (uint walls = 0; walls <= MOST_FREE_SEGMENTS; walls++) {
    const Hit hit = find_occluder(scene, ray, limit, target, random, HAS_CLEAR_WALLS, lanes);
    const Mask is_stopped = lanes & (hit.primitive != NO_INDEX);
    const Ray stretch = ray;
    const Passage through = passage;
    if (HAS_CLEAR_WALLS && any_lane(is_stopped))
      passed = choose(is_stopped, mul(passed, pass_wall(scene, &ray, &passage.media, hit, random, is_stopped)), passed);
    if (HAS_VOLUMES) {
      const Mask gets_so_far = lanes & (HAS_CLEAR_WALLS ? !is_black(passed) : !is_stopped);
      passed = mul(passed, transmittance_of_media(scene, stretch, is_stopped ? hit.distance : limit, through,
                                                  hash(random) + walls, gets_so_far));
    }
    lanes = is_stopped;
    if (!HAS_CLEAR_WALLS || !any_lane(lanes)) break;
    limit -= dot3(sub(ray.origin, stretch.origin), ray.direction);
    lanes &= !is_black(passed) & (limit > 0.0f);
    if (!any_lane(lanes)) break;
  }
  return choose(lanes, splat(0.0f), passed);
}
