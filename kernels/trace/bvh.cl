// Closest hit and occlusion in a BVH from accel/bvh/bvh.h, one ray at a time. Each switch must be 0 or 1:
//   BVH_WIDE       the layout is the wide one
//   BVH_SPHERES    the scene may have spheres
//   BVH_INSTANCES  the scene may have instances
//   BVH_FILTER     both calls take a `const BvhFilter*` as well. Define that type before including this file, and
//                  bool bvh_accepts(const BvhFilter*, uint instance, uint primitive, float u, float v, bool is_front).
//                  A triangle can lie in several leaves, so one ray may ask twice, and must get the same answer.
//   BVH_BOUNDED_SHAPES, which may be left undefined: a sphere whose id IS_BOUNDED only bounds a shape. Define BvhFilter
//                  and float bvh_shape_distance(const BvhFilter*, const BvhRay*, uint primitive, bool leaves_it).
//   BVH_HOLES, likewise: spheres and general shapes may have holes. Define float bvh_distance_past_holes(const
//                  BvhFilter*, const BvhRay*, uint primitive, float t), which is negative for a ray that passes.
#include "trace/bvh_compact.cl"
#include "trace/bvh_wide.cl"

// Marks on the stack. No record lies at these rows.
#define BVH_END_OF_WORLD BVH_NONE
#define BVH_END_OF_INSTANCE (BVH_NONE - 1)

// The work-items of a GPU's group wait for each other at every turn of the loop. Running on through nodes until all
// have found a leaf leaves most of them idle; a leaf after every node runs the leaf's code for too few.
#define BVH_NODES_PER_TURN 2

// A benchmark build defines this, to count the lanes that are busy at each node.
#ifndef BVH_COUNT_NODE
#define BVH_COUNT_NODE(filter)
#endif

// Deals with anything but a node, and returns the link to follow next.
INLINE uint bvh_visit_leaf(__global const float4* bvh, uint link, const BvhRay* ray, BvhSearch* search, BvhStack* stack,
                           uint* size) {
  const uint kind = link & ~BVH_ROW_MASK, row = link & BVH_ROW_MASK;
  if (BVH_INSTANCES && link == BVH_END_OF_INSTANCE) {
    bvh_enter_world(search, ray);
  } else if (BVH_INSTANCES && kind == BVH_LINK_INSTANCE) {
    __global const BvhPlacement* placement = (__global const BvhPlacement*)(bvh + row);
    bvh_enter_instance(search, ray, placement);
    bvh_push_mark(stack, size, BVH_END_OF_INSTANCE);
    if (bvh_can_trace(&search->slabs)) return placement->root;
  } else if (BVH_SPHERES && kind == BVH_LINK_SPHERES) {
    bvh_visit_spheres(bvh + row, search, ray);
  } else {
    bvh_visit_triangles(bvh + row, search);
  }
  return bvh_pop(stack, size, search->hit.t);
}

// The first half of a turn. Returns the link to follow next.
INLINE uint bvh_visit_nodes(__global const float4* bvh, uint link, BvhSearch* search, BvhStack* stack, uint* size) {
#pragma unroll
  for (uint step = 0; step < BVH_NODES_PER_TURN; step++) {
    if (link <= BVH_ROW_MASK) {
      BVH_COUNT_NODE(search->filter);
      link = bvh_visit_node(bvh + link, search, stack, size);
    }
  }
  return link;
}

// A null `bvh` is an empty tree. With its first lines in a function of their own, NVIDIA's compiler never finishes.
INLINE BvhHit bvh_trace(__global const float4* bvh, const BvhRay* ray, const void* filter, bool any_hit) {
  BvhSearch search;
  const BvhHit miss = {ray->t_max, 0, 0, BVH_NONE, BVH_NONE};
  search.hit = miss;
  search.filter = filter;
  bvh_enter_world(&search, ray);
  if (bvh == 0 || !bvh_can_trace(&search.slabs) || !(ray->t_max > 0)) return miss;

  BvhStack stack;
  uint size = 0;
  bvh_push_mark(&stack, &size, BVH_END_OF_WORLD);
  uint link = BVH_LINK_NODE;  // the root
  while (link != BVH_END_OF_WORLD && !(any_hit && search.hit.primitive != BVH_NONE)) {
    link = bvh_visit_nodes(bvh, link, &search, &stack, &size);
    if (link > BVH_ROW_MASK && link != BVH_END_OF_WORLD) link = bvh_visit_leaf(bvh, link, ray, &search, &stack, &size);
  }
  return search.hit;
}

#if BVH_FILTER
#define BVH_FILTER_PARAMETER , const BvhFilter* filter
#define BVH_FILTER_ARGUMENT filter
#else
#define BVH_FILTER_PARAMETER
#define BVH_FILTER_ARGUMENT 0
#endif

// The nearest hit with 0 < t < t_max.
INLINE BvhHit bvh_closest(__global const float4* bvh, BvhRay ray BVH_FILTER_PARAMETER) {
  ray.target_primitive = ray.target_instance = BVH_NONE;
  return bvh_trace(bvh, &ray, BVH_FILTER_ARGUMENT, false);
}

// Whether anything but the target is hit with 0 < t < t_max.
INLINE bool bvh_occluded(__global const float4* bvh, BvhRay ray BVH_FILTER_PARAMETER) {
  return bvh_trace(bvh, &ray, BVH_FILTER_ARGUMENT, true).primitive != BVH_NONE;
}
