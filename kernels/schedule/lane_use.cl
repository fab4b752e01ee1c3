// With COUNTS_LANES, a benchmark's count of the lanes that do useful work. Without, none of this leaves any code.
// Include it before the BVH.
#include "path/finish.cl"
#include "shapes/scene.cl"

// The scene is all that reaches every stage, so the counters travel behind it.
typedef struct {
  Scene scene;
  __global uint* counters;
} CountedScene;

// `counter` is the first of a pair. Each work-item that gets here pays its share of the lanes that run with it.
INLINE void count_lanes(const Scene* scene, uint counter, Mask useful) {
  if (!COUNTS_LANES) return;
  __global uint* counters = ((const CountedScene*)scene)->counters;
  const uint unit = 256, own = popcount(lane_bits(useful));
  add_to_counter(counters, counter, own * unit);
  add_to_counter(counters, counter + 1, own * unit * LOCKSTEP_WIDTH / count_in_lockstep(useful));
}

// A CPU's lanes walk the tree one after another, so none of them waits.
#if COUNTS_LANES && LANES == 1
#define BVH_COUNT_NODE(filter) count_lanes(((const BvhFilter*)(filter))->scene, COUNTER_NODE_LANES, true)
#endif
