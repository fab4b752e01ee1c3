// Tests every listed primitive against all lanes at once. Beside a structure, the list keeps the huge spheres and the
// quads.
#include "math/gather.cl"
#include "shapes/general.cl"
#include "shapes/particle.cl"
#include "shapes/quad.cl"
#include "shapes/scene.cl"
#include "shapes/sphere.cl"
#include "shapes/stick.cl"
#include "trace/holes.cl"

// Shadow rays set `any_ignored`, and ignore the light that they aim at.
typedef struct {
  Ray ray;
  Uint ignored;
  bool any_ignored;
  Uint random;
} ListQuery;

INLINE void consider(const Scene* scene, const ListQuery* query, Hit* hit, Float distance, uint primitive) {
  Mask found = is_nearer(distance, hit->distance);
  if (query->any_ignored) found &= query->ignored != primitive;
  if (HAS_SHAPE_CUTOUTS && any_lane(found)) {
    distance = distance_past_holes(scene, query->ray, primitive, distance, query->random, found);
    found &= is_nearer(distance, hit->distance);
  }
  keep_if(found, hit, distance, primitive);
}

// A ray passes most spheres by. This rules them out in half the arithmetic of sphere_chord, and without a branch to
// mispredict. Its form cancels, so it errs toward keeping. Returns a bit for each of `count` that some lane may hit.
INLINE uint sift_spheres(const __global SphereRecord* spheres, uint count, Ray ray, Mask lanes) {
  const Vec3 backward = negate(ray.direction), twice_back = scale(ray.origin, -2.0f);
  const Float origin_ahead = dot3(ray.origin, ray.direction);
  const Float least = lanes ? length_squared(ray.origin) * (1.0f - SIEVE_MARGIN) : (Float)INFINITY;
  Uint kept = 0, bit = 1;
  for (const __global SphereRecord* sphere = spheres; sphere < spheres + count; sphere++, bit += bit) {
    const Row ball = BROADCAST_ROW(sphere, 0, center);
    const Float behind = dot_plus(ball.xyz, backward, origin_ahead);
    const Float reach = behind * behind - dot_plus(ball.xyz, twice_back, sphere->sieve_power);
    kept = ((reach >= least) & (behind <= ball.w)) ? kept | bit : kept;
  }
  return or_lanes(WIDE(as_int)(kept));
}

INLINE void consider_sphere(const Scene* scene, const ListQuery* query, Hit* hit, uint i) {
  const Ray ray = query->ray;
  const Row sphere = BROADCAST_ROW(scene->spheres, i, center);
  const uint primitive = PRIMITIVE(SPHERE, i);
  consider(scene, query, hit, chord_distance(sphere_chord(ray, sphere.xyz, sphere.w), ray.leaves == primitive),
           primitive);
}

// The nearest hit before `limit`.
INLINE Hit trace_list(const Scene* scene, ListQuery query, Float limit) {
  const Ray ray = query.ray;
  Hit hit = {limit, NO_INDEX, NO_INDEX, 0.0f, 0.0f};
  const uint huge_count = HUGE_SPHERE_COUNT(scene), sphere_count = SPHERE_COUNT(scene);
  for (uint i = 0; i < huge_count; i++) {
    const Row sphere = BROADCAST_ROW(scene->huge_spheres, i, center);
    const uint primitive = PRIMITIVE(SPHERE, i);
    consider(scene, &query, &hit, huge_sphere_distance(ray, sphere.xyz, sphere.w, ray.leaves == primitive), primitive);
  }

  if (!HAS_STRUCTURE && HAS_MANY_SPHERES) {
    for (uint first = huge_count; first < sphere_count; first += 32) {
      const uint kept = sift_spheres(scene->spheres + first, min(sphere_count - first, 32u), ray, limit > 0.0f);
      for (uint rest = kept; rest != 0; rest &= rest - 1)
        consider_sphere(scene, &query, &hit, first + 31 - clz(rest & -rest));
    }
  } else if (!HAS_STRUCTURE) {
    // Among a few spheres some lane nearly always hits, and sifting would only cost time.
    for (uint i = huge_count; i < sphere_count; i++) consider_sphere(scene, &query, &hit, i);
  }

  for (uint i = 0; !HAS_STRUCTURE && i < PARTICLE_COUNT(scene); i++) {
    const uint primitive = PRIMITIVE(PARTICLE, i);
    const Row ball = broadcast_row((const __global float*)(scene->balls + SPHERE_BALLS(scene) + i));
    const Chord chord = sphere_chord(ray, ball.xyz, ball.w);
    if (any_lane(chord.half_chord_squared >= 0.0f))
      consider(scene, &query, &hit, chord_distance(chord, ray.leaves == primitive), primitive);
  }

  for (uint i = 0; !HAS_STRUCTURE && i < STICK_COUNT(scene); i++) {
    const uint primitive = PRIMITIVE(STICK, i);
    const Stick stick = broadcast_stick(scene->sticks + i);
    consider(scene, &query, &hit, stick_distance(&stick, ray, ray.leaves == primitive), primitive);
  }

  for (uint i = 0; HAS_QUADS && i < QUAD_COUNT(scene); i++) {
    const uint primitive = PRIMITIVE(QUAD, i);
    consider(scene, &query, &hit, quad_distance(ray, scene->quads[i], ray.leaves == primitive), primitive);
  }

  for (uint i = 0; !HAS_STRUCTURE && i < SHAPE_COUNT(scene); i++) {
    const uint primitive = PRIMITIVE(GENERAL, i);
    const Shape shape = broadcast_shape(scene->shapes + i);
    consider(scene, &query, &hit, shape_distance(&shape, ray, ray.leaves == primitive), primitive);
  }
  return hit;
}
