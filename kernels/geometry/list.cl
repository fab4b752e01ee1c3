// Tests every listed primitive against all lanes at once. Beside a structure, the list keeps the huge spheres and the
// quads.
#include "geometry/quad.cl"
#include "geometry/scene.cl"
#include "geometry/sphere.cl"
#include "math/gather.cl"

INLINE void consider(Hit* hit, Float distance, uint primitive, Uint ignored, bool any_ignored) {
  const Mask found = is_nearer(distance, hit->distance);
  keep_if(any_ignored ? found & (ignored != primitive) : found, hit, distance, primitive);
}

// The nearest hit before `limit`. Shadow rays set `any_ignored`, and ignore the light that they aim at.
INLINE Hit trace_list(const Scene* scene, Ray ray, Float limit, Uint ignored, bool any_ignored) {
  Hit hit = {limit, NO_INDEX, NO_INDEX, 0.0f, 0.0f};
  const uint huge_count = HUGE_SPHERE_COUNT(scene), sphere_count = SPHERE_COUNT(scene);
  for (uint i = 0; i < huge_count; i++) {
    const Row sphere = BROADCAST_ROW(scene->huge_spheres, i, center);
    consider(&hit, huge_sphere_distance(ray, sphere.xyz, sphere.w, ray.leaves == i), i, ignored, any_ignored);
  }

  for (uint i = huge_count; !HAS_STRUCTURE && i < sphere_count; i++) {
    const Row sphere = BROADCAST_ROW(scene->spheres, i, center);
    const Chord chord = sphere_chord(ray, sphere.xyz, sphere.w);
    // Among a few spheres some lane nearly always hits, and the test would only cost time.
    if (HAS_MANY_SPHERES && !any_lane(chord.half_chord_squared >= 0.0f)) continue;
    consider(&hit, chord_distance(chord, ray.leaves == i), i, ignored, any_ignored);
  }

  for (uint i = sphere_count; !HAS_STRUCTURE && i < FIRST_QUAD(scene); i++) {
    const Row ball = broadcast_row((const __global float*)(scene->balls + (i - huge_count)));
    const Chord chord = sphere_chord(ray, ball.xyz, ball.w);
    if (any_lane(chord.half_chord_squared >= 0.0f))
      consider(&hit, chord_distance(chord, ray.leaves == i), i, ignored, any_ignored);
  }

  for (uint i = 0; HAS_QUADS && i < QUAD_COUNT(scene); i++) {
    const uint primitive = FIRST_QUAD(scene) + i;
    consider(&hit, quad_distance(ray, scene->quads[i], ray.leaves == primitive), primitive, ignored, any_ignored);
  }
  return hit;
}
