// The steps of traversal for GPUs: 4 quantised boxes to a node, and one primitive at a time.
#include "trace/bvh_search.cl"

#if !BVH_WIDE

#define BVH_STACK_SIZE ((BVH_COMPACT_STACK + 1) * (1 + BVH_INSTANCES))

#define BVH_MISSED BVH_NONE

// The bits of the t at which the ray enters a child, or BVH_MISSED, and the child's link. It is a vector so that it
// moves to and from the stack in one access.
typedef uint2 BvhEntry;

typedef struct {
  BvhEntry entries[BVH_STACK_SIZE];
} BvhStack;

INLINE void bvh_push(BvhStack* stack, uint* size, BvhEntry entry) {
  if (entry.x != BVH_MISSED) stack->entries[(*size)++] = entry;
}

INLINE void bvh_push_mark(BvhStack* stack, uint* size, uint mark) { bvh_push(stack, size, (BvhEntry)(0, mark)); }

// Skips what the ray enters beyond t_max.
INLINE uint bvh_pop(const BvhStack* stack, uint* size, float t_max) {
  BvhEntry entry;
  do entry = stack->entries[--*size];
  while (entry.x > as_uint(t_max));
  return entry.y;
}

// The t at which the ray enters and leaves each child's slab along one axis, as bits.
typedef struct {
  int4 enter, exit;
} BvhSlab;

// A word's four bytes, in units of BVH_GRID_UNIT.
#if defined(NVIDIA_PTX) && NVIDIA_PTX
// A byte is also a denormal half. NVIDIA's GPUs widen those eight times as fast as they convert integers.
#define BVH_GRID_UNIT 0x1p24f
INLINE float4 bvh_grid_values(uint planes) {
  float x, y, z, w;
  __asm__(
      "{ .reg .b32 low, high; .reg .b16 a, b, c, d; prmt.b32 low, %4, 0, 0x4140; prmt.b32 high, %4, 0, 0x4342;"
      "mov.b32 {a, b}, low; mov.b32 {c, d}, high;"
      "cvt.f32.f16 %0, a; cvt.f32.f16 %1, b; cvt.f32.f16 %2, c; cvt.f32.f16 %3, d; }"
      : "=f"(x), "=f"(y), "=f"(z), "=f"(w)
      : "r"(planes));
  return (float4)(x, y, z, w);
}
#else
#define BVH_GRID_UNIT 1.0f
INLINE float4 bvh_grid_values(uint planes) { return convert_float4(((uint4)planes >> (uint4)(0, 8, 16, 24)) & 255); }
#endif

INLINE BvhSlab bvh_slab(const BvhCompactNode* node, uint axis, float scale, float offset) {
  const uint lower = node->planes[axis][0], upper = node->planes[axis][1];
  const float step_t = node->step[axis] * scale * BVH_GRID_UNIT, corner_t = node->corner[axis] * scale + offset;
  const BvhSlab slab = {as_int4(bvh_grid_values(scale < 0 ? upper : lower) * step_t + corner_t),
                        as_int4(bvh_grid_values(scale < 0 ? lower : upper) * step_t + corner_t)};
  return slab;
}

INLINE BvhEntry bvh_entry(int enter, int exit, uint link) {
  const bool is_hit = as_float(enter) <= as_float(exit) * BVH_EXIT_STRETCH && link != BVH_NONE;
  return (BvhEntry)(is_hit ? (uint)enter : BVH_MISSED, link);
}

INLINE void bvh_order(BvhEntry* near, BvhEntry* far) {
  const BvhEntry a = *near, b = *far;
  *near = (BvhEntry)(min(a.x, b.x), b.x < a.x ? b.y : a.y);
  *far = (BvhEntry)(max(a.x, b.x), b.x < a.x ? a.y : b.y);
}

// Returns the link to follow next.
INLINE uint bvh_visit_node(__global const float4* record, const BvhSearch* search, BvhStack* stack, uint* size) {
  const BvhCompactNode node = *(__global const BvhCompactNode*)record;
  const float3 scale = search->slabs.scale, offset = search->slabs.offset;
  const BvhSlab x = bvh_slab(&node, 0, scale.x, offset.x);
  const BvhSlab y = bvh_slab(&node, 1, scale.y, offset.y);
  const BvhSlab z = bvh_slab(&node, 2, scale.z, offset.z);
  const int4 enter = max(max(max(x.enter, y.enter), z.enter), (int4)0);
  const int4 exit = min(min(min(x.exit, y.exit), z.exit), (int4)as_int(search->hit.t));
  BvhEntry a = bvh_entry(enter.s0, exit.s0, node.links[0]), b = bvh_entry(enter.s1, exit.s1, node.links[1]);
  BvhEntry c = bvh_entry(enter.s2, exit.s2, node.links[2]), d = bvh_entry(enter.s3, exit.s3, node.links[3]);
  bvh_order(&a, &b);
  bvh_order(&c, &d);
  bvh_order(&a, &c);
  bvh_order(&b, &d);
  bvh_order(&b, &c);
  bvh_push(stack, size, d);
  bvh_push(stack, size, c);
  bvh_push(stack, size, b);
  return a.x != BVH_MISSED ? a.y : bvh_pop(stack, size, search->hit.t);
}

INLINE TriangleAxis bvh_triangle_axis(float4 row) {
  const TriangleAxis values = {row.x, row.y, row.z};
  return values;
}

INLINE void bvh_visit_triangles(__global const float4* record, BvhSearch* search) {
  const TriangleRay* ray = &search->sheared;
  for (uint tag = 0; (tag & BVH_TAG_LAST) == 0; record += sizeof(BvhCompactTriangle) / sizeof(float4)) {
    const float4 x = record[ray->x_axis], y = record[ray->y_axis], z = record[ray->z_axis];
    tag = as_uint(z.w);
    const TriangleCover cover = triangle_cover(ray, bvh_triangle_axis(x), bvh_triangle_axis(y), bvh_triangle_axis(z));
    if (!cover.covers || bvh_leaves(search, bvh_triangle_ids(tag))) continue;
    const TriangleHit hit = triangle_hit(ray, cover, bvh_triangle_axis(z));
    if (bvh_is_candidate(search, bvh_triangle_ids(tag), hit.t))
      bvh_offer(search, tag, hit.t, hit.u, hit.v, hit.is_front);
  }
}

INLINE float bvh_stop_on_spheres(const BvhSearch* search, const BvhRay* ray, uint id, float t, int is_sphere) {
  return is_sphere ? bvh_stop_on(search, ray, id, t) : t;
}

INLINE void bvh_test_shapes(BvhSearch* search, const BvhRay* ray, uint id, int is_near) {
  if (is_near) bvh_test_shape(search, ray, id);
}

INLINE void bvh_visit_spheres(__global const float4* record, BvhSearch* search, const BvhRay* ray) {
  __global const BvhCompactSphere* next = (__global const BvhCompactSphere*)record;
  for (uint tag = 0; (tag & BVH_TAG_LAST) == 0; next++) {
    const float4 sphere = next->sphere;
    tag = next->tag;
    const uint id = tag & BVH_SPHERE_ID_MASK;
    const bool is_bound = BVH_BOUNDED_SHAPES && IS_BOUNDED(id);
    float t = bvh_sphere_distance(ray, sphere.x, sphere.y, sphere.z, sphere.w, !is_bound && bvh_leaves(search, id));
    t = bvh_stop_on_spheres(search, ray, id, t, !is_bound);
    bvh_test_shapes(search, ray, id, is_bound && t > 0);
    if (!is_bound && bvh_is_candidate(search, id, t)) bvh_keep_sphere(search, id, t);
  }
}

#endif
