// The schedule for scenes whose pages are streamed (Crassin et al. 2009). It is the persistent one, but a work-item
// stops once many of its paths wait for pages, and the next dispatch takes them up again. A step that has lacked a page
// is taken back, so a path goes just as it would if all were there.
#define RUNS_ARE_QUEUED 1
#include "schedule/runs.cl"

// Zeros are a work-item that has nothing to do.
typedef struct {
  PathState path;
  Runs runs;
  uint task;  // that of the last batch that it has seen
} Suspended;

typedef char
    suspended_state_has_room[sizeof(Suspended) <= SUSPENDED_WORDS(HAS_CATCHERS, HAS_SPLATS) * sizeof(Uint) ? 1 : -1];

// A batch that `is_followed` is over once all its runs are taken. Its last paths go on beside those of the next, which
// spares it a long tail of nearly empty dispatches.
OUT_OF_LINE void resume_runs(const Scene* scene, Batch batch, __global uint* film, __global uint* counters,
                             __global Suspended* kept, bool is_followed, uint most_steps) {
  __global PagingRecord* paging = scene->paging.record;
  const bool is_new_batch = kept->task != paging->task;
  if (!is_new_batch && !any_lane(kept->runs.working)) return;
  Runs runs = kept->runs;
  PathState path = kept->path;
  if (is_new_batch) {
    // The last path of a lane that has stopped is in its sum already.
    path.radiance = choose(runs.working, path.radiance, splat(0.0f));
    path.covered &= runs.working, path.caught &= runs.working;
    runs.working = ALL_LANES;
  }

  Mask waiting = NO_LANES;
  Uint rays = 0, attempts = 0;
  for (uint step = 0; step < most_steps; step++) {
    restart_idle_lanes(scene, batch, film, counters, &runs, &path);
    const Mask ready = path.alive & !waiting;
    // Tuned: lanes that wait are wasted, and so is a dispatch that ends early.
    if (popcount(lane_bits(ready)) <= 3 * popcount(lane_bits(waiting))) break;
    const PathState before = path;
    path.alive = ready;
    *scene->paging.stalls = 0;
    const Uint traced = extend_path(scene, &path);
    waiting |= ready & has_stalled(scene->paging);
    take_step_back(&path, &before, waiting);
    rays += waiting ? (Uint)0 : traced;
    attempts += count_if(ready);
  }

  add_to_counter(counters, COUNTER_RAYS, sum_of_lanes(rays));
  atomic_add(&paging->attempts, (uint)sum_of_lanes(attempts));
  if (any_lane(rays != 0u)) atomic_inc(&paging->advances);
  if (!any_lane(runs.working))
    end_runs(&runs, film, counters);
  else if (!is_followed || *batch.queue < batch.run_count)
    atomic_inc(&paging->unfinished);
  kept->path = path, kept->runs = runs, kept->task = paging->task;
}

// For `count` lanes from `first` on.
__kernel void render_streamed(SCENE_PARAMETERS, __global uint* film, __global uint* counters,
                              const __global uint* tiles, __global Uint* suspended, __global uint* queue,
                              uint first_slot, uint slot_count, uint first_sample, uint sample_count,
                              uint runs_per_pixel, uint run_count, uint is_followed, uint first, uint count,
                              uint most_steps) {
  if (get_global_id(0) * LANES >= count) return;
  Uint stalls = 0;
  const CountedScene counted = {STREAMED_SCENE_FROM_PARAMETERS(&stalls), own_counters(counters)};
  const Batch batch = {tiles, first_slot, slot_count, first_sample, sample_count, runs_per_pixel, run_count, queue};
  __global Uint* kept = suspended + (first / LANES + get_global_id(0)) * SUSPENDED_WORDS(HAS_CATCHERS, HAS_SPLATS);
  if (STREAMS)
    resume_runs(&counted.scene, batch, film, counted.counters, (__global Suspended*)kept, is_followed, most_steps);
}
