// The two questions that paths ask of the geometry, for all lanes: closest_hit and find_occluder. Listed
// primitives are tested in all lanes at once, and the rest one lane at a time.
#define BVH_WIDE HAS_WIDE_BVH
#define BVH_SPHERES (HAS_BVH && (HAS_GENERAL_SHAPES || (!HAS_GRID && (HAS_SPHERES || HAS_PARTICLES))))
#define BVH_BOUNDED_SHAPES (HAS_GENERAL_SHAPES || HAS_STICKS)
#define BVH_HOLES HAS_SHAPE_CUTOUTS
#define BVH_INSTANCES HAS_MESHES
#define BVH_FILTER HAS_MESHES

// schedule/wavefront/trace.cl sets this where it walks the BVH itself. Both questions then leave the BVH out.
#ifndef CALLER_WALKS_TREE
#define CALLER_WALKS_TREE 0
#endif
#define TRACES_EACH_LANE (CALLER_WALKS_TREE ? HAS_GRID : (HAS_STRUCTURE | HAS_MESHES))

// clang-format off
#include "trace/hit_filter.cl"
#include "trace/grid.cl"
#include "trace/list.cl"
#include "trace/small_tree.cl"
#include "trace/voxels.cl"
#include "trace/triangle_list.cl"
// clang-format on

// With `any_hit`, the first hit that is found and is not `target`.
OUT_OF_LINE BvhHit trace_lane(const Scene* scene, const Ray* ray, uint lane, float limit, uint target, Uint random,
                              bool any_hit) {
  const uint leaves = uint_at(ray->leaves, lane);
  BvhRay single = {vector_at(ray->origin, lane),
                   vector_at(ray->direction, lane),
                   limit,
                   leaves,
                   HAS_MESHES ? uint_at(ray->leaves_instance, lane) : NO_INDEX,
                   target,
                   NO_INDEX};
  const BvhFilter filter = {scene, uint_at(random, lane), !any_hit && leaves == FROM_CAMERA};
  if (!HAS_STRUCTURE) return trace_triangle_list(scene->bvh, &single, &filter);
  if (!HAS_GRID) return bvh_trace(scene->bvh, &single, &filter, any_hit);
  const BvhHit in_grid = grid_trace(scene, &single, &filter, any_hit);
  if (!HAS_BVH || CALLER_WALKS_TREE || (any_hit && in_grid.primitive != BVH_NONE)) return in_grid;
  single.t_max = in_grid.t;
  const BvhHit in_tree = bvh_trace(scene->bvh, &single, &filter, any_hit);
  return in_tree.primitive != BVH_NONE ? in_tree : in_grid;
}

INLINE void trace_lanes_for(const Scene* scene, const Ray* ray, Uint target, Uint random, bool any_hit, Hit* hit,
                            Mask lanes) {
#if WALKS_SMALL_TREES
  if (scene->frame->has_small_tree) {
    trace_small_tree(scene, ray, &target, &random, any_hit, hit, &lanes);
    return;
  }
#endif
  const Float limit = hit->distance;
  FOR_EACH_LANE(lane, lanes) {
    const BvhHit found = trace_lane(scene, ray, lane, float_at(limit, lane), uint_at(target, lane), random, any_hit);
    if (found.primitive == BVH_NONE) continue;
    set_uint(&hit->primitive, lane, found.primitive);
    if (any_hit) continue;
    set_float(&hit->distance, lane, found.t);
    set_uint(&hit->instance, lane, found.instance);
    set_float(&hit->u, lane, found.u);
    set_float(&hit->v, lane, found.v);
  }
}

// `random` is an opacity_key, and decides at surfaces that are partly transparent.
INLINE Hit closest_hit(const Scene* scene, Ray ray, Uint random, Mask lanes) {
  Hit hit = trace_list(scene, (ListQuery){ray, NO_INDEX, false, random}, INFINITY);
  if (HAS_VOXELS) trace_voxels(SCENE_VOXELS(scene), ray, &hit, lanes);
  if (TRACES_EACH_LANE) trace_lanes_for(scene, &ray, NO_INDEX, random, false, &hit, lanes);
  return hit;
}

// Stopping short by the distance's rounding error lets a lamp lie flush with a ceiling.
INLINE Float shadow_limit(Float distance) { return distance * (1.0f - 32.0f * ULP); }

// A hit before `limit` that is not on `target`. Unless the `nearest` is asked for, only its primitive counts.
INLINE Hit find_occluder(const Scene* scene, Ray ray, Float limit, Uint target, Uint random, bool nearest, Mask lanes) {
  Hit hit = trace_list(scene, (ListQuery){ray, target, true, random},
                       HAS_MANY_SPHERES ? (lanes ? limit : (Float)0.0f) : limit);
  if (HAS_VOXELS) {
    Hit face = hit;
    trace_voxels(SCENE_VOXELS(scene), ray, &face, nearest ? lanes : lanes & (hit.primitive == NO_INDEX));
    const Mask counts = face.primitive != target;
    hit = (Hit){counts ? face.distance : hit.distance, counts ? face.primitive : hit.primitive, face.instance, face.u,
                face.v};
  }
  if (TRACES_EACH_LANE)
    trace_lanes_for(scene, &ray, target, random, !nearest, &hit, nearest ? lanes : lanes & (hit.primitive == NO_INDEX));
  return hit;
}
