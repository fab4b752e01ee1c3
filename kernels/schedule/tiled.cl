// The tiled schedule: every run is dealt to a work-item in advance, and the driver shares out the work-groups.
#define RUNS_ARE_QUEUED 0
#include "schedule/runs.cl"

// Restarting one lane costs as much as restarting all, so idle lanes wait until only this share is still alive.
// Tuned: the dearer a segment is, the less it pays to wait.
#define RESTART_SIXTEENTHS (SAMPLES_LIGHTS ? 11 : 8)

__kernel void render_tiled(SCENE_PARAMETERS, __global uint* film, __global uint* counters, const __global uint* tiles,
                           uint first_slot, uint slot_count, uint first_sample, uint sample_count, uint runs_per_pixel,
                           uint run_count) {
  const CountedScene counted = {SCENE_FROM_PARAMETERS, own_counters(counters)};
  const Batch batch = {tiles,          first_slot, slot_count, first_sample,     sample_count,
                       runs_per_pixel, run_count,  0,          get_global_id(0), get_global_size(0)};
  render_runs(&counted.scene, batch, film, counted.counters, RESTART_SIXTEENTHS);
}
