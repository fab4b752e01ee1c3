// The loop of the schedules that keep a path in registers from start to end. A dispatch is a range of pixel slots times
// a range of samples, cut into runs: a run is up to MAX_RUN_LENGTH samples of one pixel. A lane whose path has ended
// starts the next sample of its run, and at the end of the run takes another. Define RUNS_ARE_QUEUED as 0 or 1 first.
// clang-format off
#include "schedule/lane_use.cl"
// clang-format on
#include "path/begin.cl"
#include "path/extend.cl"
#include "path/finish.cl"
#include "schedule/pixel_order.cl"

typedef struct {
  const __global uint* tiles;
  uint first_slot, slot_count, first_sample, sample_count, runs_per_pixel, run_count;
  volatile __global uint* queue;  // counts the runs that have been taken
  uint item, item_count;          // this work-item, and all of them
} Batch;

typedef struct {
  Mask working;
  Uint pixel, next_sample, end_sample;
  Float x, y;
  PixelSum sum;
  uint runs_taken, paths;
} Runs;

// Without a queue, work-items take turns at groups of LANES runs, which shares out a costly tile and keeps neighbours
// together.
INLINE uint next_run(Batch batch, const Runs* runs) {
  if (RUNS_ARE_QUEUED) return atomic_inc(batch.queue);
  const uint turn = runs->runs_taken / LANES * batch.item_count + batch.item;
  return turn * LANES + runs->runs_taken % LANES;
}

// The first sample of a pixel's nth run. Runs shrink steadily from twice the mean length to one sample: long runs keep
// lanes busy, and short ones at the end let the whole device finish together.
INLINE uint start_of_run(Batch batch, uint n) {
  const ulong count = batch.runs_per_pixel, left = count - n, spare = batch.sample_count - count;
  return batch.first_sample + batch.sample_count - (uint)(left + spare * left * left / (count * count));
}

INLINE void take_runs(__constant FrameRecord* frame, Batch batch, __global uint* film, Runs* runs, Mask lanes) {
  FOR_EACH_LANE(lane, lanes) {
    const uint run = next_run(batch, runs);
    if (run >= batch.run_count) {
      runs->working &= LANE_INDEX != lane;
      continue;
    }
    flush_pixel(film, uint_at(runs->pixel, lane), &runs->sum, lane);
    // Paths that are under way together need fewer pages if they are of few pixels.
    const uint slot = STREAMS ? run / batch.runs_per_pixel : run % batch.slot_count;
    const uint nth = STREAMS ? run % batch.runs_per_pixel : run / batch.slot_count;
    const uint2 pixel = pixel_in_slot(frame, batch.tiles, batch.first_slot + slot);
    const uint first = start_of_run(batch, nth), end = start_of_run(batch, nth + 1);
    set_uint(&runs->pixel, lane, pixel.y * frame->width + pixel.x);
    set_float(&runs->x, lane, (float)pixel.x);
    set_float(&runs->y, lane, (float)pixel.y);
    set_uint(&runs->next_sample, lane, first);
    set_uint(&runs->end_sample, lane, end);
    runs->runs_taken++;
    runs->paths += end - first;
  }
}

// Before its first run a lane holds a black path, which adds nothing.
INLINE void restart_idle_lanes(const Scene* scene, Batch batch, __global uint* film, __global uint* counters,
                               Runs* runs, PathState* path) {
  Mask idle = runs->working & !path->alive;
  if (!any_lane(idle)) return;
  finish_path(path, scene->frame->film_scale, splat_of(scene->frame, runs->x, runs->y, path->sampler.index), &runs->sum,
              counters, idle);

  const Mask run_is_over = idle & (runs->next_sample == runs->end_sample);
  if (any_lane(run_is_over)) {
    take_runs(scene->frame, batch, film, runs, run_is_over);
    if (!any_lane(runs->working)) return;
    idle &= runs->working;
    path->sampler.pixel_key = pixel_key(runs->pixel, scene->frame->seed);
  }
  runs->next_sample += count_if(idle);
  path->sampler.index = runs->next_sample - 1u;
  begin_path(scene, path, runs->x, runs->y, idle);
}

INLINE void end_runs(Runs* runs, __global uint* film, __global uint* counters) {
  FOR_EACH_LANE(lane, ALL_LANES) flush_pixel(film, uint_at(runs->pixel, lane), &runs->sum, lane);
  add_to_counter(counters, COUNTER_PATHS, runs->paths);
  runs->paths = 0;
}

INLINE ulong sum_of_lanes(Uint values) {
  ulong sum = 0;
  FOR_EACH_LANE(lane, ALL_LANES) sum += uint_at(values, lane);
  return sum;
}

#define RESTART_AT_ONCE 16

// Idle lanes wait for a new path until no more than `restart_sixteenths` of the lanes are alive.
OUT_OF_LINE void render_runs(const Scene* scene, Batch batch, __global uint* film, __global uint* counters,
                             uint restart_sixteenths) {
  Runs runs = {.working = ALL_LANES};
  PathState path = {.alive = NO_LANES};
  Uint rays = 0;

  while (true) {
    restart_idle_lanes(scene, batch, film, counters, &runs, &path);
    const uint working = regroup_and_count(runs.working), too_few = working * restart_sixteenths / 16;
    if (working == 0) break;
    if (!any_lane(path.alive)) continue;
    do {
      if (LANES == 1) path.alive = ALL_LANES;  // as it is, but a compiler would keep and test the flag
      count_lanes(scene, COUNTER_SEGMENT_LANES, path.alive);
      rays += extend_path(scene, &path);
    } while (any_lane(path.alive) && count_in_lockstep(path.alive) > too_few);
  }

  end_runs(&runs, film, counters);
  add_to_counter(counters, COUNTER_RAYS, sum_of_lanes(rays));
}
