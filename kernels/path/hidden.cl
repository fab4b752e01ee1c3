// Objects that the camera does not see, such as soft boxes.
#include "lobes/material.cl"

INLINE Mask is_hidden(const Scene* scene, Hit hit, Mask lanes) {
  lanes &= hit.primitive != NO_INDEX;
  return any_lane(lanes) ? has_visibility(scene, material_of(scene, hit, lanes), VISIBILITY_HIDDEN, lanes) : lanes;
}

INLINE Ray ray_past(const Scene* scene, Ray ray, Hit hit, Mask lanes) {
  const Surface surface = surface_at(scene, ray, hit, lanes);
  return choose_ray(lanes, leave(&surface, ray.direction, ALL_LANES), ray);
}
