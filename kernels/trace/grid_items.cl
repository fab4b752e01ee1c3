// Tests a few of a cell's items against one ray, by the same arithmetic as a BVH's leaves.
#include "shapes/scene.cl"
#include "trace/bvh.cl"

// The four fields of a row, for each item that is tested at once.
typedef struct {
  BvhFloats x, y, z, w;
} GridRows;

#if BVH_WIDE

#define GRID_PACKET 8
#define GRID_PACKETS_PER_TURN 1

// Each argument is two rows, which end up four lanes apart.
INLINE GridRows grid_transpose(float8 a, float8 b, float8 c, float8 d) {
  const float8 xy_ab = (float8)(a.s0, b.s0, a.s1, b.s1, a.s4, b.s4, a.s5, b.s5);
  const float8 zw_ab = (float8)(a.s2, b.s2, a.s3, b.s3, a.s6, b.s6, a.s7, b.s7);
  const float8 xy_cd = (float8)(c.s0, d.s0, c.s1, d.s1, c.s4, d.s4, c.s5, d.s5);
  const float8 zw_cd = (float8)(c.s2, d.s2, c.s3, d.s3, c.s6, d.s6, c.s7, d.s7);
  return (GridRows){
      (float8)(xy_ab.s01, xy_cd.s01, xy_ab.s45, xy_cd.s45), (float8)(xy_ab.s23, xy_cd.s23, xy_ab.s67, xy_cd.s67),
      (float8)(zw_ab.s01, zw_cd.s01, zw_ab.s45, zw_cd.s45), (float8)(zw_ab.s23, zw_cd.s23, zw_ab.s67, zw_cd.s67)};
}

// Lanes from `end` on repeat `spare`.
INLINE uint8 grid_load_items(const __global uint* items, uint next, uint end, uint spare) {
  return next + BVH_LANES < end ? vload8(0, items + next) : (uint8)spare;
}

INLINE GridRows grid_load_rows(const __global float4* rows, uint8 i) {
  return grid_transpose((float8)(rows[i.s0], rows[i.s4]), (float8)(rows[i.s1], rows[i.s5]),
                        (float8)(rows[i.s2], rows[i.s6]), (float8)(rows[i.s3], rows[i.s7]));
}

// Eight rows that lie side by side, in the lanes of GRID_RUN_ORDER.
#define GRID_RUN_ORDER(items) (items).s02461357
INLINE GridRows grid_load_run(const __global float4* rows) {
  const __global float* values = (const __global float*)rows;
  return grid_transpose(vload8(0, values), vload8(1, values), vload8(2, values), vload8(3, values));
}

INLINE bool grid_any(int8 mask) { return bvh_lane_bits(mask) != 0; }

// No branch depends on whether a ball is hit, because the processor could not predict it.
INLINE void grid_offer_balls(BvhSearch* search, uint8 ids, float8 t) {
  const uint8 keys = bvh_is_candidate(search, ids, t) ? as_uint8(t) : (uint8)BVH_NONE;
  const uint nearest = bvh_least(keys), id = bvh_least(keys == nearest ? ids : (uint8)BVH_NONE);
  search->hit.primitive = nearest != BVH_NONE ? id : search->hit.primitive;
  search->hit.t = as_float(min(nearest, as_uint(search->hit.t)));
}

INLINE void grid_offer_triangles(BvhSearch* search, uint8 tags, TriangleHit hits, int8 candidates) {
  while (grid_any(candidates)) {
    const uint lane = bvh_least(bvh_keys(hits.t, candidates)) & 7, tag = as_uint(bvh_lane(as_float8(tags), lane));
    bvh_offer(search, tag, bvh_lane(hits.t, lane), bvh_lane(hits.u, lane), bvh_lane(hits.v, lane),
              (bvh_lane_bits(hits.is_front) >> lane & 1) != 0);
    candidates &= (hits.t < search->hit.t) & (tags != tag);
  }
}

#define GRID_TAGS as_uint8
#define GRID_NOT(mask) (~(mask))

#else

#define GRID_PACKET 1
#define GRID_PACKETS_PER_TURN 2

INLINE uint grid_load_items(const __global uint* items, uint next, uint end, uint spare) {
  return next < end ? items[next] : spare;
}

INLINE GridRows grid_load_rows(const __global float4* rows, uint i) {
  const float4 row = rows[i];
  return (GridRows){row.x, row.y, row.z, row.w};
}

#define GRID_RUN_ORDER(items) (items)
INLINE GridRows grid_load_run(const __global float4* rows) { return grid_load_rows(rows, 0); }

INLINE bool grid_any(int mask) { return mask != 0; }

INLINE void grid_offer_balls(BvhSearch* search, uint id, float t) {
  if (bvh_is_candidate(search, id, t)) search->hit.t = t, search->hit.primitive = id;
}

INLINE void grid_offer_triangles(BvhSearch* search, uint tag, TriangleHit hit, int is_candidate) {
  if (is_candidate) bvh_offer(search, tag, hit.t, hit.u, hit.v, hit.is_front);
}

#define GRID_TAGS as_uint
#define GRID_NOT(mask) (!(mask))

#endif

// Asks for the first rows of a cell's balls while the cell before it is tested.
INLINE void grid_prefetch_balls(const Scene* scene, uint first) {
#if defined(__x86_64__) || defined(__aarch64__)
#define GRID_PREFETCH(pointer) __builtin_prefetch((const void*)(size_t)(pointer))
#else
#define GRID_PREFETCH(pointer) prefetch(pointer, 1)
#endif
  GRID_PREFETCH(scene->grid_items + first);
#pragma unroll
  for (uint row = 0; row < GRID_ITEM_PADDING; row += 4) GRID_PREFETCH(scene->grid_balls + first + row);
}

// The scene's balls are its ordinary spheres, its particles, and then the spheres round its sticks.
INLINE BvhUints grid_ball_ids(const Scene* scene, BvhUints indices) {
  const BvhUints as_spheres = indices + PRIMITIVE(SPHERE, HUGE_SPHERE_COUNT(scene));
  const BvhUints as_particles = indices + PRIMITIVE(PARTICLE, 0u - SPHERE_BALLS(scene));
  if (!HAS_PARTICLES) return as_spheres;
  const BvhUints ids = indices < SPHERE_BALLS(scene) ? as_spheres : as_particles;
  const uint first_stick = SPHERE_BALLS(scene) + PARTICLE_COUNT(scene);
  if (!HAS_STICKS) return ids;
  return indices < first_stick ? ids : indices + PRIMITIVE(STICK, 0u - first_stick);
}

// This and grid_test_triangles return the next item to test. Several packets at once let their loads overlap.
INLINE uint grid_test_balls(const Scene* scene, uint next, uint end, const BvhRay* ray, BvhSearch* search) {
  const uint spare = scene->grid_items[next];
#pragma unroll
  for (uint packet = 0; packet < GRID_PACKETS_PER_TURN; packet++, next += GRID_PACKET) {
    BvhUints indices = grid_load_items(scene->grid_items, next, end, HAS_GRID_BALLS ? NO_INDEX : spare);
    if (HAS_GRID_BALLS) indices = GRID_RUN_ORDER(indices);
    const GridRows ball =
        HAS_GRID_BALLS ? grid_load_run(scene->grid_balls + next) : grid_load_rows(scene->balls, indices);
    const BvhUints ids = grid_ball_ids(scene, indices);
    const BvhMask are_sticks = HAS_STICKS ? IS_KIND(STICK, ids) : (BvhMask)0;
    BvhFloats t =
        bvh_sphere_distance(ray, ball.x, ball.y, ball.z, ball.w, GRID_NOT(are_sticks) & bvh_leaves(search, ids));
    if (HAS_GRID_BALLS) t = indices != NO_INDEX ? t : (BvhFloats)0;
    if (HAS_STICKS) bvh_test_shapes(search, ray, ids, are_sticks & (t > 0));
    t = are_sticks ? (BvhFloats)0 : t;
    grid_offer_balls(search, ids, bvh_stop_on_spheres(search, ray, ids, t, t > 0));
  }
  return next;
}

INLINE TriangleAxis grid_triangle_axis(GridRows rows) { return (TriangleAxis){rows.x, rows.y, rows.z}; }

INLINE uint grid_test_triangles(const __global uint* items, uint next, uint end, const __global float4* triangles,
                                BvhSearch* search) {
  const TriangleRay* ray = &search->sheared;
  const BvhUints rows = 3 * grid_load_items(items, next, end, items[next]);
  const GridRows x = grid_load_rows(triangles + ray->x_axis, rows), y = grid_load_rows(triangles + ray->y_axis, rows);
  const GridRows z = grid_load_rows(triangles + ray->z_axis, rows);
  const TriangleCover cover = triangle_cover(ray, grid_triangle_axis(x), grid_triangle_axis(y), grid_triangle_axis(z));
  const BvhUints tags = GRID_TAGS(z.w);
  const BvhMask covers = cover.covers & GRID_NOT(bvh_leaves(search, bvh_triangle_ids(tags)));
  if (grid_any(covers)) {
    const TriangleHit hits = triangle_hit(ray, cover, grid_triangle_axis(z));
    grid_offer_triangles(search, tags, hits, covers & bvh_is_candidate(search, bvh_triangle_ids(tags), hits.t));
  }
  return next + GRID_PACKET;
}
