// Puts hits that will run the same code on the same data next to each other. Each work-group sorts one stretch of the
// queue in local memory: that needs no pass over the whole queue, and shading then reads from a small window of it.
#include "schedule/wavefront/pool.cl"
#include "shapes/surface.cl"

#define MATERIAL_BINS 128u
#define PLACE_BINS 8u
#define NEIGHBOURING_PRIMITIVES 256u

typedef struct {
  uint bins[MATERIAL_BINS * PLACE_BINS];  // first how many hits each has, then where it starts
  uint entries[HITS_SORTED_TOGETHER];     // a hit's bin, and above it its rank there
  uint placed;
} SortSpace;

// By material, and within one by place: primitives with close numbers mostly lie close together, and so does their
// data. Misses have a bin of their own.
INLINE Uint bin_of_hit(const Scene* scene, Pool pool, Uint places, Mask lanes) {
  const Hit hit = load_hit(pool, places);
  lanes &= hit.primitive != NO_INDEX;
  if (!any_lane(lanes)) return 0;
  const Uint material = material_of(scene, hit, lanes);
  const Uint place = hit.primitive / NEIGHBOURING_PRIMITIVES % PLACE_BINS;
  return lanes ? (1u + material % (MATERIAL_BINS - 1)) * PLACE_BINS + place : (Uint)0;
}

// The order of the materials does not matter, so each claims its room with an atomic, and no scan is needed.
INLINE void place_material(__local SortSpace* space, uint material) {
  __local uint* bins = space->bins + material * PLACE_BINS;
  uint total = 0;
  for (uint i = 0; i < PLACE_BINS; i++) total += bins[i];
  uint start = atomic_add(&space->placed, total);
  for (uint i = 0; i < PLACE_BINS; i++) {
    const uint count = bins[i];
    bins[i] = start;
    start += count;
  }
}

INLINE void sort_stretch(const Scene* scene, Pool pool, __local SortSpace* space) {
  const uint first = min((uint)get_group_id(0) * HITS_SORTED_TOGETHER, pool.counts->paths);
  const uint count = min(pool.counts->paths - first, (uint)HITS_SORTED_TOGETHER);
  const uint item = get_local_id(0), items = get_local_size(0);
  for (uint bin = item; bin < MATERIAL_BINS * PLACE_BINS; bin += items) space->bins[bin] = 0;
  if (item == 0) space->placed = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = item * LANES; i < count; i += items * LANES) {
    const Mask lanes = i + LANE_INDEX < count;
    const Uint bins = bin_of_hit(scene, pool, index_where(lanes, first + i + LANE_INDEX), lanes);
    FOR_EACH_LANE(lane, lanes) {
      const uint bin = uint_at(bins, lane);
      space->entries[i + lane] = bin | atomic_inc(space->bins + bin) << 16;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint material = item; material < MATERIAL_BINS; material += items) place_material(space, material);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = item; i < count; i += items) {
    const uint entry = space->entries[i];
    pool.order[first + space->bins[entry & 0xffffu] + (entry >> 16)] = first + i;
  }
}
