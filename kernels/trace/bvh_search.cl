// The state of one ray's search, and the rules for a hit that both layouts share.
#include "shared/shape_kinds.h"
#include "trace/triangle.cl"

#ifndef BVH_BOUNDED_SHAPES
#define BVH_BOUNDED_SHAPES 0
#endif
#ifndef BVH_HOLES
#define BVH_HOLES 0
#endif

// The ray is held in the space of `instance`, where t keeps its meaning because the direction is not normalised.
typedef struct {
  BvhSlabs slabs;
  TriangleRay sheared;
  uint instance;
  uint from, target;  // the ray's primitives if they belong to this instance, or else BVH_NONE
  const void* filter;
  BvhHit hit;
} BvhSearch;

INLINE void bvh_enter_space(BvhSearch* search, const BvhRay* ray, uint instance, float3 origin, float3 direction) {
  search->slabs = bvh_slabs(origin, direction);
  search->sheared = triangle_ray(origin, direction);
  search->instance = instance;
  search->from = ray->from_instance == instance ? ray->from_primitive : BVH_NONE;
  search->target = ray->target_instance == instance ? ray->target_primitive : BVH_NONE;
}

INLINE void bvh_enter_world(BvhSearch* search, const BvhRay* ray) {
  bvh_enter_space(search, ray, BVH_NONE, ray->origin, ray->direction);
}

INLINE float3 bvh_to_object(__global const BvhPlacement* placement, float3 v) {
  const float4 x = placement->to_object[0], y = placement->to_object[1], z = placement->to_object[2];
  return (float3)(x.x * v.x + x.y * v.y + x.z * v.z, y.x * v.x + y.y * v.y + y.z * v.z,
                  z.x * v.x + z.y * v.y + z.z * v.z);
}

INLINE void bvh_enter_instance(BvhSearch* search, const BvhRay* ray, __global const BvhPlacement* placement) {
  const float3 position = (float3)(placement->to_object[0].w, placement->to_object[1].w, placement->to_object[2].w);
  bvh_enter_space(search, ray, placement->instance, bvh_to_object(placement, ray->origin - position),
                  bvh_to_object(placement, ray->direction));
}

INLINE BvhMask bvh_is_candidate(const BvhSearch* search, BvhUints ids, BvhFloats t) {
  return (t > 0) & (t < search->hit.t) & (ids != search->target);
}

INLINE BvhMask bvh_leaves(const BvhSearch* search, BvhUints ids) { return ids == search->from; }

INLINE BvhUints bvh_triangle_ids(BvhUints tags) { return tags & BVH_TRIANGLE_ID_MASK; }

// Makes a candidate triangle the hit, unless the filter objects.
INLINE void bvh_offer(BvhSearch* search, uint tag, float t, float u, float v, bool is_front) {
  const BvhHit hit = {t, u, v, tag & BVH_TRIANGLE_ID_MASK, search->instance};
#if BVH_FILTER
  if ((tag & BVH_TAG_FILTERED) != 0 &&
      !bvh_accepts((const BvhFilter*)search->filter, hit.instance, hit.primitive, u, v, is_front))
    return;
#else
  (void)is_front;
#endif
  search->hit = hit;
}

// The first t ahead at which the ray meets a sphere, or one that is not positive. The discriminant comes from the point
// of closest approach, which stays accurate for small spheres far away.
INLINE BvhFloats bvh_sphere_distance(const BvhRay* ray, BvhFloats x, BvhFloats y, BvhFloats z, BvhFloats radius,
                                     BvhMask leaves_it) {
  const float3 d = ray->direction;
  x -= ray->origin.x;
  y -= ray->origin.y;
  z -= ray->origin.z;
  const BvhFloats closest = x * d.x + y * d.y + z * d.z;
  x -= closest * d.x;
  y -= closest * d.y;
  z -= closest * d.z;
  const BvhFloats discriminant = radius * radius - (x * x + y * y + z * z);
  const BvhFloats half_chord = sqrt(fabs(discriminant));
  const BvhFloats t = closest > half_chord ? closest - half_chord : closest + half_chord;
  return leaves_it ? 2 * closest : discriminant >= 0 ? t : (BvhFloats)0;
}

INLINE void bvh_keep_sphere(BvhSearch* search, uint id, float t) { search->hit = (BvhHit){t, 0, 0, id, BVH_NONE}; }

// The t at which the ray stops on a sphere or a general shape that it first meets at `t`.
INLINE float bvh_stop_on(const BvhSearch* search, const BvhRay* ray, uint id, float t) {
#if BVH_HOLES
  if (t > 0 && t < search->hit.t && id != search->target)
    return bvh_distance_past_holes((const BvhFilter*)search->filter, ray, id, t);
#else
  (void)search, (void)ray, (void)id;
#endif
  return t;
}

// For a ray that passes through the sphere round a general shape or a stick.
INLINE void bvh_test_shape(BvhSearch* search, const BvhRay* ray, uint id) {
#if BVH_BOUNDED_SHAPES
  const float first = bvh_shape_distance((const BvhFilter*)search->filter, ray, id, id == search->from);
  const float t = bvh_stop_on(search, ray, id, first);
  if (t > 0 && t < search->hit.t && id != search->target) bvh_keep_sphere(search, id, t);
#endif
}
