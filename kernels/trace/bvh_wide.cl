// The steps of traversal for CPUs: one ray against 8 boxes, triangles or spheres at a time.
#include "math/x86.cl"
#include "trace/bvh_search.cl"

#if BVH_WIDE

// A node stores all 8 of its entries, however few count.
#define BVH_STACK_SIZE ((BVH_WIDE_STACK + 1) * (1 + BVH_INSTANCES) + 8)

#define BVH_LANES ((uint8)(0, 1, 2, 3, 4, 5, 6, 7))

// A key orders the lanes by a t that is not negative, and names the lane in its three lowest bits.
INLINE uint8 bvh_keys(float8 t, int8 counts) { return counts ? (as_uint8(t) & ~7u) | BVH_LANES : (uint8)BVH_NONE; }

INLINE uint bvh_least(uint8 keys) {
  const uint4 four = min(keys.lo, keys.hi);
  const uint4 two = min(four, four.zwxy);
  return min(two, two.yxwz).x;
}

INLINE uint bvh_lane_bits(int8 mask) {
#ifdef X86_AVX2
  return X86_SIGNS_8(mask);
#else
  const uint8 bits = as_uint8(mask) & ((uint8)1 << BVH_LANES);
  const uint4 four = bits.lo | bits.hi;
  const uint4 two = four | four.zwxy;
  return (two | two.yxwz).x;
#endif
}

INLINE uint8 bvh_shuffle(uint8 values, uint8 keys) {
#ifdef X86_AVX2
  return X86_SHUFFLE_8(values, keys);
#else
  return shuffle(values, keys);
#endif
}

typedef struct {
  uint keys[BVH_STACK_SIZE], links[BVH_STACK_SIZE];
} BvhStack;

INLINE void bvh_push_mark(BvhStack* stack, uint* size, uint mark) {
  stack->keys[*size] = 0;
  stack->links[(*size)++] = mark;
}

// Skips what the ray enters beyond t_max.
INLINE uint bvh_pop(const BvhStack* stack, uint* size, float t_max) {
  do --*size;
  while (stack->keys[*size] > (as_uint(t_max) | 7));
  return stack->links[*size];
}

// One stage of a sorting network: of each two partners, the lane that has `bit` set in its number takes the lesser.
INLINE int8 bvh_sort_stage(int8 keys, int8 partners, uint bit) {
  return (BVH_LANES & bit) != 0 ? min(keys, partners) : max(keys, partners);
}

INLINE int8 bvh_sort_descending(int8 keys) {
  keys = bvh_sort_stage(keys, keys.s10325476, 1);
  keys = bvh_sort_stage(keys, keys.s32107654, 2);
  keys = bvh_sort_stage(keys, keys.s10325476, 1);
  keys = bvh_sort_stage(keys, keys.s76543210, 4);
  keys = bvh_sort_stage(keys, keys.s23016745, 2);
  return bvh_sort_stage(keys, keys.s10325476, 1);
}

// The t at which the ray enters or leaves each child's slab along an axis, as bits.
INLINE int8 bvh_slab(__global const BvhWideNode* node, const BvhSlabs* slabs, uint axis, bool leaving) {
  const float8 planes = *(__global const float8*)((__global const char*)node->planes + slabs->sides[axis][leaving]);
  return as_int8(planes * slabs->scales[axis][leaving] + slabs->offsets[axis][leaving]);
}

// Returns the link to follow next. No branch depends on how many children are hit, because the processor could not
// predict it. The nearest child is found apart from the sort, so that the next node need not wait for that.
INLINE uint bvh_visit_node(__global const float4* record, const BvhSearch* search, BvhStack* stack, uint* size) {
  __global const BvhWideNode* node = (__global const BvhWideNode*)record;
  const BvhSlabs* slabs = &search->slabs;
  const int8 enter = max(max(bvh_slab(node, slabs, 0, false), bvh_slab(node, slabs, 1, false)),
                         max(bvh_slab(node, slabs, 2, false), (int8)0));
  const int8 exit = min(min(bvh_slab(node, slabs, 0, true), bvh_slab(node, slabs, 1, true)),
                        min(bvh_slab(node, slabs, 2, true), (int8)as_int(search->hit.t)));
  const uint8 keys = bvh_keys(as_float8(enter), enter <= exit);
  const uint nearest = bvh_least(keys);
  const uint count = popcount(bvh_lane_bits(enter <= exit));
  if (count == 0) return bvh_pop(stack, size, search->hit.t);

  // As signed numbers, the keys of children that are missed sort last.
  const uint8 sorted = as_uint8(bvh_sort_descending(as_int8(keys)));
  vstore8(sorted, 0, stack->keys + *size);
  vstore8(bvh_shuffle(*(__global const uint8*)node->links, sorted), 0, stack->links + *size);
  *size += count - 1;
  return node->links[nearest & 7];
}

INLINE float bvh_lane(float8 values, uint lane) {
  float lanes[8];
  vstore8(values, 0, lanes);
  return lanes[lane];
}

INLINE TriangleAxis bvh_triangle_axis(__global const BvhWideTriangles* leaf, uint axis) {
  __global const float8* vertices = (__global const float8*)leaf->coordinates[axis];
  const TriangleAxis values = {vertices[0], vertices[1], vertices[2]};
  return values;
}

// Offers candidates from the nearest on, until none is nearer than the hit.
INLINE void bvh_offer_lanes(BvhSearch* search, __global const uint* tags, TriangleHit hits, int8 candidates) {
  while (bvh_lane_bits(candidates) != 0) {
    const uint lane = bvh_least(bvh_keys(hits.t, candidates)) & 7;
    bvh_offer(search, tags[lane], bvh_lane(hits.t, lane), bvh_lane(hits.u, lane), bvh_lane(hits.v, lane),
              (bvh_lane_bits(hits.is_front) >> lane & 1) != 0);
    candidates &= (hits.t < search->hit.t) & (*(__global const uint8*)tags != tags[lane]);
  }
}

INLINE void bvh_visit_triangles(__global const float4* record, BvhSearch* search) {
  __global const BvhWideTriangles* leaf = (__global const BvhWideTriangles*)record;
  const TriangleRay* ray = &search->sheared;
  const TriangleAxis z = bvh_triangle_axis(leaf, ray->z_axis);
  const TriangleCover cover =
      triangle_cover(ray, bvh_triangle_axis(leaf, ray->x_axis), bvh_triangle_axis(leaf, ray->y_axis), z);
  const uint8 ids = bvh_triangle_ids(*(__global const uint8*)leaf->tags);
  const int8 covers = cover.covers & ~bvh_leaves(search, ids);
  if (bvh_lane_bits(covers) == 0) return;
  const TriangleHit hits = triangle_hit(ray, cover, z);
  bvh_offer_lanes(search, leaf->tags, hits, covers & bvh_is_candidate(search, ids, hits.t));
}

INLINE float8 bvh_stop_on_spheres(const BvhSearch* search, const BvhRay* ray, uint8 ids, float8 t, int8 are_spheres) {
  for (uint rest = BVH_HOLES ? bvh_lane_bits(are_spheres & (t > 0)) : 0; rest != 0; rest &= rest - 1) {
    const uint lane = 31 - clz(rest & -rest), id = as_uint(bvh_lane(as_float8(ids), lane));
    t = BVH_LANES == lane ? (float8)bvh_stop_on(search, ray, id, bvh_lane(t, lane)) : t;
  }
  return t;
}

// For the shapes whose bounds the ray passes through.
INLINE void bvh_test_shapes(BvhSearch* search, const BvhRay* ray, uint8 ids, int8 are_near) {
  while (bvh_lane_bits(are_near) != 0) {
    const uint id = bvh_least(are_near ? ids : (uint8)BVH_NONE);
    bvh_test_shape(search, ray, id);
    are_near &= ids != id;
  }
}

INLINE void bvh_visit_spheres(__global const float4* record, BvhSearch* search, const BvhRay* ray) {
  __global const BvhWideSpheres* leaf = (__global const BvhWideSpheres*)record;
  __global const float8* centers = (__global const float8*)leaf->centers;
  const uint8 ids = *(__global const uint8*)leaf->tags;
  const int8 are_bounds = BVH_BOUNDED_SHAPES ? IS_BOUNDED(ids) : (int8)0;
  float8 t = bvh_sphere_distance(ray, centers[0], centers[1], centers[2], *(__global const float8*)leaf->radii,
                                 ~are_bounds & bvh_leaves(search, ids));
  t = bvh_stop_on_spheres(search, ray, ids, t, ~are_bounds);
  for (int8 rest = ~are_bounds & bvh_is_candidate(search, ids, t); bvh_lane_bits(rest) != 0;
       rest &= t < search->hit.t) {
    const uint lane = bvh_least(bvh_keys(t, rest)) & 7;
    bvh_keep_sphere(search, leaf->tags[lane], bvh_lane(t, lane));
  }
  bvh_test_shapes(search, ray, ids, are_bounds & (t > 0));
}

#endif
