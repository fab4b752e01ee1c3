// The persistent schedule (Aila and Laine 2009): work-items pull runs from a queue until it is empty, and start a new
// path as soon as one ends. None waits for another, so work-groups may run in any order, or one at a time.
#define RUNS_ARE_QUEUED 1
#include "schedule/runs.cl"

// Dispatches take turns at two queues, so that each can empty the next one's.
__kernel void render_persistent(SCENE_PARAMETERS, __global uint* film, __global uint* counters,
                                const __global uint* tiles, uint first_slot, uint slot_count, uint first_sample,
                                uint sample_count, uint runs_per_pixel, uint run_count, __global uint* queues,
                                uint side) {
  if (get_global_id(0) == 0) queues[1 - side] = 0;
  const CountedScene counted = {SCENE_FROM_PARAMETERS, own_counters(counters)};
  const Batch batch = {tiles,          first_slot, slot_count,    first_sample,     sample_count,
                       runs_per_pixel, run_count,  queues + side, get_global_id(0), get_global_size(0)};
  render_runs(&counted.scene, batch, film, counted.counters, RESTART_AT_ONCE);
}
