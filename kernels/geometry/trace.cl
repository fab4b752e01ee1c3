// The two questions that paths ask of the geometry.
#include "geometry/list.cl"

INLINE Hit closest_hit(const Scene* scene, Ray ray) { return trace_list(scene, ray, INFINITY, NO_INDEX, false); }

// Whether anything but `target` lies on the ray before `distance`.
INLINE Mask is_occluded(const Scene* scene, Ray ray, Float distance, Uint target) {
  // Stopping short by the distance's rounding error lets a lamp lie flush with a ceiling.
  return trace_list(scene, ray, distance * (1.0f - 32.0f * ULP), target, true).primitive != NO_INDEX;
}
