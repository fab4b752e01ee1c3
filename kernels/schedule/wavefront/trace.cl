// The wavefront's tracing: one queue of the paths' rays, followed by the shadow rays.
// With one lane this file walks the tree by itself, so the geometry's two questions leave that out. Media
// need a shadow ray's hits in their order.
#define CALLER_WALKS_TREE (LANES == 1 && HAS_BVH && HAS_VOLUMES == 0)
// clang-format off
#include "schedule/lane_use.cl"
// clang-format on
#include "path/shadow.cl"
#include "schedule/wavefront/pool.cl"

// Answers rays by the geometry's own two questions, and returns the hits of those that are not shadow rays. A shadow
// ray that some light gets through is dealt with here, and one that none does gets a `primitive` other than NO_INDEX.
INLINE Hit answer(const Scene* scene, Pool pool, RayQuery query, Mask lanes) {
  const Mask is_shadow = query.sample != NO_INDEX;
  Hit hit = {query.distance, NO_INDEX, NO_INDEX, 0.0f, 0.0f};
  if (any_lane(lanes & !is_shadow)) hit = closest_hit(scene, query.ray, query.random, lanes & !is_shadow);
  if (any_lane(lanes & is_shadow)) {
    const Vec3 passed = shadow_transmittance(scene, query.ray, query.distance, query.target, query.passage,
                                             query.random, lanes & is_shadow);
    const Mask blocked = is_black(passed), clear = is_black(sub(passed, splat(1.0f)));
    dim_direct_light(pool, query.sample, passed, lanes & is_shadow & !blocked & !clear);
    hit.primitive = is_shadow ? count_if(blocked) - 1u : hit.primitive;
  }
  return hit;
}

INLINE void deliver(Pool pool, Uint places, Uint samples, Hit hit, Mask lanes) {
  store_hit(pool, places, hit, lanes & (samples == NO_INDEX));
  dim_direct_light(pool, samples, splat(0.0f), lanes & (samples != NO_INDEX) & (hit.primitive != NO_INDEX));
}

#if CALLER_WALKS_TREE

// Rays take very different numbers of steps through a tree, so a lane whose ray is done takes another while its
// neighbours go on (Aila and Laine 2009). It waits for that until only this share of them is busy.
#define REFILL_SIXTEENTHS 10u
// Likewise, a lane at a leaf waits until one in so many of the busy lanes is at one.
#define LANES_PER_LEAF 3u

// One ray's way through the tree. Its filter and its stack are kept apart, so that this can stay in registers.
typedef struct {
  uint place, sample;
  BvhRay ray;
  BvhSearch search;
  uint link, stack_size;
  uint walls;  // that a shadow ray has passed
} Walk;

INLINE void enter_tree(Walk* walk, BvhStack* stack, Hit hit) {
  bvh_enter_world(&walk->search, &walk->ray);
  walk->stack_size = 0;
  bvh_push_mark(stack, &walk->stack_size, BVH_END_OF_WORLD);
  walk->link = bvh_can_trace(&walk->search.slabs) && walk->ray.t_max > 0 ? BVH_LINK_NODE : BVH_END_OF_WORLD;
  walk->search.hit = (BvhHit){walk->ray.t_max, hit.u, hit.v, hit.primitive, hit.instance};
}

// Whatever is not in the tree is traced here, by the usual functions.
INLINE void begin_walk(const Scene* scene, Pool pool, RayQuery query, Walk* walk, BvhFilter* filter, BvhStack* stack) {
  const Hit hit = answer(scene, pool, query, true);
  const Ray ray = query.ray;
  walk->sample = query.sample;
  walk->ray = (BvhRay){vector_at(ray.origin, 0),
                       vector_at(ray.direction, 0),
                       query.sample == NO_INDEX ? hit.distance : shadow_limit(query.distance),
                       ray.leaves,
                       HAS_MESHES ? ray.leaves_instance : NO_INDEX,
                       query.target,
                       NO_INDEX};
  filter->random = query.random;
  filter->from_camera = ray.leaves == FROM_CAMERA;
  walk->walls = 0;
  if (HAS_CLEAR_WALLS && query.sample != NO_INDEX && hit.primitive != NO_INDEX)
    walk->ray.t_max = 0, walk->walls = MOST_FREE_SEGMENTS;
  enter_tree(walk, stack, hit);
}

// Sends a shadow ray on from the nearest hit in the tree, if that is on a clear wall.
INLINE void walk_past_wall(const Scene* scene, Pool pool, Walk* walk, BvhStack* stack, Hit hit, uint random) {
  const float3 origin = walk->ray.origin, direction = walk->ray.direction;
  const Vec3 start = {origin.x, origin.y, origin.z};
  Ray ray = {start, {direction.x, direction.y, direction.z}, NO_INDEX, NO_INDEX};
  const Vec3 passed = pass_wall(scene, &ray, 0, hit, random, true);
  if (is_black(passed)) return;
  dim_direct_light(pool, walk->sample, passed, true);
  walk->ray.origin = vector_at(ray.origin, 0);
  walk->ray.t_max -= dot3(sub(ray.origin, start), ray.direction);
  walk->ray.from_primitive = ray.leaves;
  walk->ray.from_instance = HAS_MESHES ? ray.leaves_instance : NO_INDEX;
  walk->walls++;
  enter_tree(walk, stack, (Hit){0.0f, NO_INDEX, NO_INDEX, 0.0f, 0.0f});
}

INLINE void take_turn(const Scene* scene, Walk* walk, BvhStack* stack, uint busy_lanes) {
  walk->link = bvh_visit_nodes(scene->bvh, walk->link, &walk->search, stack, &walk->stack_size);
  const bool at_leaf = (walk->link > BVH_ROW_MASK) & (walk->link != BVH_END_OF_WORLD);
  if (regroup_and_count(at_leaf) * LANES_PER_LEAF >= busy_lanes && at_leaf)
    walk->link = bvh_visit_leaf(scene->bvh, walk->link, &walk->ray, &walk->search, stack, &walk->stack_size);
  if (!HAS_CLEAR_WALLS && walk->sample != NO_INDEX && walk->search.hit.primitive != BVH_NONE)
    walk->link = BVH_END_OF_WORLD;
}

INLINE void trace_queue(const Scene* scene, Pool pool, uint path_count, uint ray_count) {
  BvhFilter filter = {scene};
  BvhStack stack;
  Walk walk = {.place = NO_INDEX, .sample = NO_INDEX, .search = {.filter = &filter}, .link = BVH_END_OF_WORLD};
  bool working = true;
  while (true) {
    const BvhHit found = walk.search.hit;
    const Hit hit = {found.t, found.primitive, found.instance, found.u, found.v};
    if (HAS_CLEAR_WALLS && working && walk.link == BVH_END_OF_WORLD && walk.sample != NO_INDEX &&
        hit.primitive != NO_INDEX && walk.walls < MOST_FREE_SEGMENTS)
      walk_past_wall(scene, pool, &walk, &stack, hit, filter.random);
    if (working && walk.link == BVH_END_OF_WORLD) {
      const BvhHit last = walk.search.hit;
      deliver(pool, walk.place, walk.sample, (Hit){last.t, last.primitive, last.instance, last.u, last.v},
              walk.place != NO_INDEX);
      walk.place = atomic_inc(&pool.counts->rays_taken);
      working = walk.place < ray_count;
      if (working) begin_walk(scene, pool, load_query(pool, walk.place, path_count), &walk, &filter, &stack);
    }
    uint busy_lanes = regroup_and_count(working);
    if (busy_lanes == 0) return;
    const uint too_few = busy_lanes * REFILL_SIXTEENTHS / 16;
    do {
      take_turn(scene, &walk, &stack, busy_lanes);
      busy_lanes = regroup_and_count(walk.link != BVH_END_OF_WORLD);
    } while (busy_lanes > too_few);
  }
}

#else

INLINE void trace_queue(const Scene* scene, Pool pool, uint path_count, uint ray_count) {
  for (Uint places = own_places(); any_lane(places < ray_count); places += (uint)get_global_size(0) * LANES) {
    const Mask lanes = places < ray_count;
    const RayQuery query = load_query(pool, index_where(lanes, places), path_count);
    deliver(pool, places, query.sample, answer(scene, pool, query, lanes), lanes);
  }
}

#endif

__kernel void trace_rays(SCENE_PARAMETERS, POOL_PARAMETERS) {
  const CountedScene counted = {SCENE_FROM_PARAMETERS, own_counters(counters)};
  const Pool pool = POOL_FROM_PARAMETERS;
  const uint path_count = pool.counts->paths, ray_count = path_count + pool.counts->shadow_rays;
  if (get_global_id(0) == 0) add_to_counter(own_counters(counters), COUNTER_RAYS, ray_count);
  trace_queue(&counted.scene, pool, path_count, ray_count);
}
