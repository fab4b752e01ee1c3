// Moving paths, rays and hits between lanes and the wavefront's queues.
#include "math/gather.cl"
#include "path/state.cl"
#include "shared/wavefront_records.h"

typedef struct {
  __global WaveCounts *counts, *next_counts;
  __global float4* rows;
  __global uint* hit_instances;
  __global uint* order;  // in which hits are shaded
  uint capacity;
  uint start, next_start,
      third_start;  // within a field: of the sections that this wave reads and writes, and the third
} Pool;

#define POOL_PARAMETERS                                                                               \
  __global WaveCounts *counts, __global float4 *restrict rows, __global uint *restrict hit_instances, \
      __global uint *restrict order, __global uint *film, __global uint *counters, uint capacity, uint side
#define POOL_FROM_PARAMETERS pool_of_wave(counts, rows, hit_instances, order, capacity, side)

// `side` is 0 and 1 in turn.
INLINE Pool pool_of_wave(__global WaveCounts* counts, __global float4* rows, __global uint* hit_instances,
                         __global uint* order, uint capacity, uint side) {
  return (Pool){.counts = counts + side,
                .next_counts = counts + (1 - side),
                .rows = rows,
                .hit_instances = hit_instances,
                .order = order,
                .capacity = capacity,
                .start = side * capacity,
                .next_start = (1 - side) * capacity,
                .third_start = POOL_THIRD_SECTION * capacity};
}

INLINE Row load_row(Pool pool, uint field, Uint places) {
  return gather_row(pool.rows, field * pool.capacity + places);
}

INLINE void store_row(Pool pool, uint field, Uint places, Row row, Mask lanes) {
  scatter_row(pool.rows, field * pool.capacity + places, row, lanes);
}

// The places in a queue that this work-item's lanes stand for.
INLINE Uint own_places(void) { return (uint)get_global_id(0) * LANES + LANE_INDEX; }

// Adjacent places at the end of a queue, one for each lane of the mask.
INLINE Uint append(volatile __global uint* length, Mask lanes) {
  Uint places = 0;
  if (!any_lane(lanes)) return places;
  uint next = atomic_add(length, popcount(lane_bits(lanes)));
  FOR_EACH_LANE(lane, lanes) set_uint(&places, lane, next++);
  return places;
}

INLINE void store_ray(Pool pool, Uint places, Ray ray, Mask lanes) {
  store_row(pool, POOL_ORIGINS, places, (Row){ray.origin, as_Float(ray.leaves)}, lanes);
  store_row(pool, POOL_DIRECTIONS, places, (Row){ray.direction, as_Float(ray.leaves_instance)}, lanes);
}

INLINE Ray load_ray(Pool pool, Uint places) {
  const Row origin = load_row(pool, POOL_ORIGINS, places), direction = load_row(pool, POOL_DIRECTIONS, places);
  return (Ray){origin.xyz, direction.xyz, as_Uint(origin.w), as_Uint(direction.w)};
}

INLINE void store_hit(Pool pool, Uint places, Hit hit, Mask lanes) {
  store_row(pool, POOL_HITS, places, (Row){{hit.distance, hit.u, hit.v}, as_Float(hit.primitive)}, lanes);
  FOR_EACH_LANE(lane, lanes) pool.hit_instances[uint_at(places, lane)] = uint_at(hit.instance, lane);
}

INLINE Hit load_hit(Pool pool, Uint places) {
  const Row row = load_row(pool, POOL_HITS, places);
  return (Hit){row.xyz.x, as_Uint(row.w), gather_uint(pool.hit_instances, places), row.xyz.y, row.xyz.z};
}

// A sample is what a path will add to the film.
INLINE void store_sample(Pool pool, Uint places, const PathState* path, Uint pixel, Vec3 direct_light, Mask lanes) {
  store_row(pool, POOL_RADIANCES, places, (Row){path->radiance, as_Float(pixel)}, lanes);
  store_row(pool, POOL_DIRECT_LIGHT, places, (Row){direct_light, as_Float(count_if(path->covered))}, lanes);
}

// Returns the pixel.
INLINE Uint load_sample(Pool pool, Uint places, PathState* path) {
  const Row radiance = load_row(pool, POOL_RADIANCES, places), direct = load_row(pool, POOL_DIRECT_LIGHT, places);
  path->radiance = add(radiance.xyz, direct.xyz);
  path->covered = as_Uint(direct.w) != 0u;
  return as_Uint(radiance.w);
}

// Only a path that has met a surface has a shadow ray, so its pixel is covered.
INLINE void block_direct_light(Pool pool, Uint places, Mask lanes) {
  store_row(pool, POOL_DIRECT_LIGHT, places, (Row){splat(0.0f), as_Float((Uint)1)}, lanes);
}

// All of a live path but its sample.
INLINE void store_path(Pool pool, Uint places, const PathState* path) {
  const Vec3 counts = {as_Float(path->sampler.pixel_key), as_Float(path->sampler.index), as_Float(path->depth)};
  store_ray(pool, places, path->ray, path->alive);
  store_row(pool, POOL_DETAILS, places, (Row){counts, path->eta}, path->alive);
  store_row(pool, POOL_THROUGHPUTS, places, (Row){path->throughput, path->scatter_pdf}, path->alive);
}

INLINE Sampler sampler_in(Row details) { return (Sampler){as_Uint(details.xyz.x), as_Uint(details.xyz.y)}; }
INLINE Uint depth_in(Row details) { return as_Uint(details.xyz.z); }

INLINE PathState load_path(Pool pool, Uint places, Mask lanes) {
  const Row details = load_row(pool, POOL_DETAILS, places), throughput = load_row(pool, POOL_THROUGHPUTS, places);
  return (PathState){.alive = lanes,
                     .ray = load_ray(pool, places),
                     .depth = depth_in(details),
                     .sampler = sampler_in(details),
                     .throughput = throughput.xyz,
                     .scatter_pdf = throughput.w,
                     .eta = details.w};
}

// `samples` are the places of those that wait for the answer.
INLINE void store_shadow_ray(Pool pool, Uint places, const PathState* path, const ShadowRay* shadow, Uint samples) {
  const Uint random = random_bits(path->sampler, path->depth, DIMENSION_SHADOW_OPACITY);
  const Row details = {{as_Float(random), shadow->distance, as_Float(shadow->target)}, as_Float(samples)};
  store_ray(pool, places, shadow->ray, shadow->wanted);
  store_row(pool, POOL_DETAILS, places, details, shadow->wanted);
}

// A ray of either kind. A path's own has no target and no sample.
typedef struct {
  Ray ray;
  Uint random;
  Float distance;
  Uint target, sample;
} RayQuery;

// The paths' rays are numbered first, and then the shadow rays.
INLINE RayQuery load_query(Pool pool, Uint numbers, uint path_count) {
  const Mask is_shadow = numbers >= path_count;
  const Uint places = numbers + (is_shadow ? (Uint)(pool.third_start - path_count) : (Uint)pool.start);
  const Row details = load_row(pool, POOL_DETAILS, places);
  const Uint path_random = random_bits(sampler_in(details), depth_in(details), DIMENSION_OPACITY);
  return (RayQuery){.ray = load_ray(pool, places),
                    .random = is_shadow ? as_Uint(details.xyz.x) : path_random,
                    .distance = details.xyz.y,
                    .target = is_shadow ? as_Uint(details.xyz.z) : (Uint)NO_INDEX,
                    .sample = is_shadow ? as_Uint(details.w) : (Uint)NO_INDEX};
}
