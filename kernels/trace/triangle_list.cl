// Triangles without a tree, for --accel list: they are stored as one long leaf of the compact layout.
#include "trace/bvh.cl"

INLINE BvhHit trace_triangle_list(const __global float4* triangles, const BvhRay* ray, const void* filter) {
  BvhSearch search = {.filter = filter, .hit = {ray->t_max, 0.0f, 0.0f, BVH_NONE, BVH_NONE}};
  bvh_enter_world(&search, ray);
  bvh_visit_triangles(triangles, &search);
  return search.hit;
}
