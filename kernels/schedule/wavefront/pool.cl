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

INLINE void store_hit(Pool pool, Uint places, Hit hit, Mask lanes) {
  store_row(pool, POOL_HITS, places, (Row){{hit.distance, hit.u, hit.v}, as_Float(hit.primitive)}, lanes);
  FOR_EACH_LANE(lane, lanes) pool.hit_instances[uint_at(places, lane)] = uint_at(hit.instance, lane);
}

INLINE Hit load_hit(Pool pool, Uint places) {
  const Row row = load_row(pool, POOL_HITS, places);
  return (Hit){row.xyz.x, as_Uint(row.w), gather_uint(pool.hit_instances, places), row.xyz.y, row.xyz.z};
}

// Where the light of a sample's nth shadow ray waits, within POOL_DIRECT_LIGHT.
INLINE Uint direct_light_place(Pool pool, Uint sample, uint n) { return sample + 3 * n * pool.capacity; }

// A sample is what a path will add to the film.
INLINE void store_sample(Pool pool, Uint places, const PathState* path, Uint pixel, const ShadowRay* shadows,
                         Mask lanes) {
  store_row(pool, POOL_RADIANCES, places, (Row){path->radiance, as_Float(pixel)}, lanes);
  if (HAS_CATCHERS)
    store_row(pool, POOL_UNSHADOWED_WITH(KERNEL_HAS), places, (Row){path->unshadowed, as_Float(count_if(path->caught))},
              lanes);
#pragma unroll
  for (uint n = 0; n < SHADOW_RAYS; n++) {
    const Vec3 light = shadows ? choose(shadows[n].wanted, shadows[n].radiance, splat(0.0f)) : splat(0.0f);
    store_row(pool, POOL_DIRECT_LIGHT, direct_light_place(pool, places, n),
              (Row){light, as_Float(count_if(path->covered))}, lanes);
  }
}

// Returns the pixel.
INLINE Uint load_sample(Pool pool, Uint places, PathState* path) {
  const Row radiance = load_row(pool, POOL_RADIANCES, places);
  path->radiance = radiance.xyz;
  if (HAS_CATCHERS) {
    const Row unshadowed = load_row(pool, POOL_UNSHADOWED_WITH(KERNEL_HAS), places);
    path->unshadowed = unshadowed.xyz, path->caught = as_Uint(unshadowed.w) != 0u;
  }
#pragma unroll
  for (uint n = 0; n < SHADOW_RAYS; n++) {
    const Row direct = load_row(pool, POOL_DIRECT_LIGHT, direct_light_place(pool, places, n));
    path->radiance = add(path->radiance, direct.xyz);
    path->covered = as_Uint(direct.w) != 0u;
  }
  return as_Uint(radiance.w);
}

// Splatting needs the sample's index. `numbers` count the paths that have ended.
INLINE void store_ended_index(Pool pool, Uint numbers, Uint index, Mask lanes) {
  __global uint* indices = (__global uint*)(pool.rows + POOL_ENDED_INDICES_WITH(KERNEL_HAS) * pool.capacity);
  FOR_EACH_LANE(lane, lanes) indices[uint_at(numbers, lane)] = uint_at(index, lane);
}

INLINE Uint load_ended_index(Pool pool, Uint numbers) {
  return gather_uint((const __global uint*)(pool.rows + POOL_ENDED_INDICES_WITH(KERNEL_HAS) * pool.capacity), numbers);
}

// Multiplies the light that waits for a shadow ray. Only a path that has met something has one, so its pixel is
// covered.
INLINE void dim_direct_light(Pool pool, Uint places, Vec3 transmittance, Mask lanes) {
  const Mask partly = lanes & !is_black(transmittance);
  Vec3 light = splat(0.0f);
  if (any_lane(partly))
    light =
        choose(partly, mul(load_row(pool, POOL_DIRECT_LIGHT, index_where(partly, places)).xyz, transmittance), light);
  store_row(pool, POOL_DIRECT_LIGHT, places, (Row){light, as_Float((Uint)1)}, lanes);
}

// A ray of either kind. A path's own has no target and no sample.
typedef struct {
  Ray ray;
  Uint random;
  Float distance;
  Uint target;
  Uint sample;  // the place of the light that waits for the answer
  Passage passage;
} RayQuery;

enum { PATH_ROWS = PATH_ROWS_WITH(KERNEL_HAS), QUERY_ROWS = QUERY_ROWS_WITH(KERNEL_HAS) };

// Paths and shadow rays lie in the pool word for word as they do in their structs, less the fields that no path needs.
typedef union {
  struct {
    Ray ray;
    Sampler sampler;
    Uint fields[4 * PATH_ROWS - WORDS_IN_RAY_AND_SAMPLER];
  } path;
  RayQuery shadow;
  Row rows[PATH_ROWS];
} PoolEntry;

INLINE void store_rows(Pool pool, Uint places, const PoolEntry* entry, uint count, Mask lanes) {
#pragma unroll
  for (int row = 0; row < PATH_ROWS; row++)
    if (row < count) store_row(pool, POOL_SECTION_OF_ROW(row, KERNEL_HAS), places, entry->rows[row], lanes);
}

INLINE void load_rows(Pool pool, Uint places, PoolEntry* entry, uint count) {
#pragma unroll
  for (int row = 0; row < PATH_ROWS; row++)
    if (row < count) entry->rows[row] = load_row(pool, POOL_SECTION_OF_ROW(row, KERNEL_HAS), places);
}

#define PUT_Uint(value) *word++ = value
#define PUT_Float(value) PUT_Uint(as_Uint(value))
#define PUT_Media(value) PUT_Uint(value.inner), PUT_Uint(value.outer)
#define PUT_Vec3(value) PUT_Float(value.x), PUT_Float(value.y), PUT_Float(value.z)
#define PUT_FIELD(Type, name, start, is_needed) \
  if (is_needed) PUT_##Type(path->name);

// All of a live path but its sample.
INLINE void store_path(Pool pool, Uint places, const PathState* path) {
  PoolEntry entry = {.path = {path->ray, path->sampler}};
  Uint* word = entry.path.fields;
  PATH_FIELDS(PUT_FIELD, KERNEL_HAS)
  store_rows(pool, places, &entry, PATH_ROWS, path->alive);
}

#define TAKE_Uint(value) value = *word++
#define TAKE_Float(value) value = as_Float(*word++)
#define TAKE_Media(value) TAKE_Uint(value.inner), TAKE_Uint(value.outer)
#define TAKE_Vec3(value) TAKE_Float(value.x), TAKE_Float(value.y), TAKE_Float(value.z)
#define TAKE_FIELD(Type, name, start, is_needed) \
  if (is_needed) TAKE_##Type(path->name);

INLINE void load_path(Pool pool, Uint places, PathState* path) {
  PoolEntry entry;
  load_rows(pool, places, &entry, PATH_ROWS);
  path->ray = entry.path.ray;
  path->sampler = entry.path.sampler;
  const Uint* word = entry.path.fields;
  PATH_FIELDS(TAKE_FIELD, KERNEL_HAS)
}

INLINE void store_shadow_ray(Pool pool, Uint places, const PathState* path, const ShadowRay* shadow, Uint samples) {
  const Uint random = opacity_key(path->sampler, path->depth, DIMENSION_SHADOW_OPACITY);
  const PoolEntry entry = {.shadow = {shadow->ray, random, shadow->distance, shadow->target, samples, shadow->passage}};
  store_rows(pool, places, &entry, QUERY_ROWS, shadow->wanted);
}

// The paths' rays are numbered first, and then the shadow rays.
INLINE RayQuery load_query(Pool pool, Uint numbers, uint path_count) {
  const Mask is_shadow = numbers >= path_count;
  PoolEntry entry;
  load_rows(pool, numbers + (is_shadow ? (Uint)(pool.third_start - path_count) : (Uint)pool.start), &entry, QUERY_ROWS);
  RayQuery query = entry.shadow;
  query.random = is_shadow ? query.random : opacity_key(entry.path.sampler, entry.path.fields[0], DIMENSION_OPACITY);
  query.target = is_shadow ? query.target : (Uint)NO_INDEX;
  query.sample = is_shadow ? query.sample : (Uint)NO_INDEX;
  return query;
}
