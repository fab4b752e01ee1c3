// The wavefront schedule (Laine et al. 2013): paths live in queues in memory, and each wave takes all of them one
// segment further, by the kernels begin_paths, trace_rays (in trace.cl), finish_and_sort and shade_hits.
#include "path/begin.cl"
#include "path/finish.cl"
#include "path/shade.cl"
#include "schedule/lane_use.cl"
#include "schedule/pixel_order.cl"
#include "schedule/wavefront/sort.cl"

// Tops the wave up to `wave_size` paths, and empties the next one's queues.
__kernel void begin_paths(SCENE_PARAMETERS, POOL_PARAMETERS, const __global uint* tiles, uint first_slot,
                          uint slot_count, uint first_sample, uint sample_count, uint wave_size, uint is_first_wave) {
  const Scene scene = SCENE_FROM_PARAMETERS;
  const Pool pool = POOL_FROM_PARAMETERS;
  const uint survivors = pool.counts->survivors;
  const ulong begun = is_first_wave ? 0 : upsample(pool.counts->begun_high, pool.counts->begun_low);
  const uint added = (uint)min((ulong)(wave_size - survivors), (ulong)slot_count * sample_count - begun);
  if (get_global_id(0) == 0) {
    pool.counts->paths = survivors + added;
    __global WaveCounts* next = pool.next_counts;
    next->begun_low = (uint)(begun + added);
    next->begun_high = (uint)((begun + added) >> 32);
    next->rays_taken = next->survivors = next->ended = next->shadow_rays = 0;
    add_to_counter(own_counters(counters), COUNTER_PATHS, added);
  }

  const Uint numbers = own_places();
  const Mask lanes = numbers < added;
  if (!any_lane(lanes)) return;
  PathState path = {.alive = NO_LANES};
  Uint column = 0, row = 0;
  FOR_EACH_LANE(lane, lanes) {
    const ulong in_batch = begun + uint_at(numbers, lane);
    const uint2 pixel = pixel_in_slot(frame, tiles, first_slot + (uint)(in_batch / sample_count));
    set_uint(&path.sampler.index, lane, first_sample + (uint)(in_batch % sample_count));
    set_uint(&column, lane, pixel.x);
    set_uint(&row, lane, pixel.y);
  }
  const Uint pixel = row * frame->width + column, places = pool.start + survivors + numbers;
  path.sampler.pixel_key = pixel_key(pixel, frame->seed);
  begin_path(&scene, &path, to_float(column), to_float(row), lanes);
  store_path(pool, places, &path);
  store_sample(pool, places, &path, pixel, 0, lanes);
}

// Neighbours in the queue often share their pixel, so a lane adds up this many before it goes to the film.
#define ENDED_PER_LANE 4u

// The paths that ended in the wave before, now that their last shadow rays have been traced.
INLINE void finish_paths(const Scene* scene, Pool pool, __global uint* film, __global uint* counters) {
  const uint count = pool.counts->ended, stride = (uint)get_global_size(0) * LANES * ENDED_PER_LANE;
  for (Uint first = own_places() * ENDED_PER_LANE; any_lane(first < count); first += stride) {
    PixelSum sum = {.covered = 0};
    Uint summed_pixel = 0;
    for (uint i = 0; i < ENDED_PER_LANE; i++) {
      const Mask lanes = first + i < count;
      PathState path = {.alive = NO_LANES};
      const Uint pixel = load_sample(pool, pool.third_start + index_where(lanes, first + i), &path);
      FOR_EACH_LANE(lane, lanes & (pixel != summed_pixel)) flush_pixel(film, uint_at(summed_pixel, lane), &sum, lane);
      summed_pixel = lanes ? pixel : summed_pixel;
      Splat shares = {1.0f, 0.0f, 0.0f};
      if (HAS_SPLATS)
        shares = splat_of(scene->frame, to_float(pixel % scene->frame->width), to_float(pixel / scene->frame->width),
                          load_ended_index(pool, index_where(lanes, first + i)));
      finish_path(&path, scene->frame->film_scale, shares, &sum, counters, lanes);
    }
    FOR_EACH_LANE(lane, ALL_LANES) flush_pixel(film, uint_at(summed_pixel, lane), &sum, lane);
  }
}

// Two light jobs share a dispatch.
__kernel void finish_and_sort(SCENE_PARAMETERS, POOL_PARAMETERS) {
  __local SortSpace space;
  const Scene scene = SCENE_FROM_PARAMETERS;
  const Pool pool = POOL_FROM_PARAMETERS;
  sort_stretch(&scene, pool, &space);
  finish_paths(&scene, pool, film, own_counters(counters));
}

// What goes on is written to the next wave's queues without gaps.
__kernel void shade_hits(SCENE_PARAMETERS, POOL_PARAMETERS) {
  const CountedScene counted = {SCENE_FROM_PARAMETERS, own_counters(counters)};
  const Pool pool = POOL_FROM_PARAMETERS;
  const Mask lanes = own_places() < pool.counts->paths;
  if (!any_lane(lanes)) return;
  count_lanes(&counted.scene, COUNTER_SEGMENT_LANES, lanes);
  const Uint places = gather_uint(order, index_where(lanes, own_places()));
  PathState path = {.alive = lanes};
  load_path(pool, pool.start + places, &path);
  const Uint pixel = load_sample(pool, pool.start + places, &path);
  ShadowRay shadows[SHADOW_RAYS];
  shade(&counted.scene, &path, load_hit(pool, places), shadows);

  const Uint survivor = pool.next_start + append(&pool.next_counts->survivors, path.alive);
  const Uint ended = pool.third_start + append(&pool.next_counts->ended, lanes & !path.alive);
  const Uint sample = path.alive ? survivor : ended;
  store_path(pool, survivor, &path);
  if (HAS_SPLATS) store_ended_index(pool, ended - pool.third_start, path.sampler.index, lanes & !path.alive);
  store_sample(pool, sample, &path, pixel, shadows, lanes);
#pragma unroll
  for (uint n = 0; n < SHADOW_RAYS; n++) {
    const Uint place = pool.third_start + append(&pool.next_counts->shadow_rays, shadows[n].wanted);
    store_shadow_ray(pool, place, &path, shadows + n, direct_light_place(pool, sample, n));
  }
}
