// Adds what a pass of trails has found to the guide's sums, one path to a work-item. The sums are integers, so the
// order of the work leaves no trace.
// clang-format off
#include "math/one_lane.cl"
// clang-format on
#include "guide/keys.cl"
#include "math/atomic_64.cl"
#include "shared/frame_records.h"

// A vertex counts for its contribution to the pixel to the power of 1.5, which favours what would be noisy.
#define MOST_CONTRIBUTION 128.0f
#define DEPOSIT_UNIT 256.0f

typedef struct {
  const __global GuideCellRecord* cells;
  __global uint* sums;
  uint random;
} Ledger;

INLINE void add_to_sum(__global uint* sums, uint sum, ulong value) { atomic_add_64(sums + 2 * sum, value); }

INLINE ulong in_square_units(float square) { return (long)(minimum(square, 1e8f) * GUIDE_SQUARE_UNIT); }

INLINE uint round_at_random(Ledger* ledger, float value) {
  ledger->random = hash(ledger->random + 1u);
  return (int)(value + unit_interval(ledger->random));
}

// A step of expectation maximisation: the lobes and the material share the weight by how likely each is to give the
// direction.
INLINE void deposit(Ledger* ledger, uint cell, const __global TrailRecord* vertex, float weight) {
  const __global GuideCellRecord* record = ledger->cells + cell;
  __global uint* sums = ledger->sums + 2 * SUMS_PER_CELL * cell;
  const Vec3 direction = broadcast(vertex->direction);
  float parts[GUIDE_LOBES], total = (1.0f - record->share) * vertex->diffuse_pdf;
  const float of_material = total;
  for (uint i = 0; i < GUIDE_LOBES; i++) {
    const float4 lobe = record->lobes[i];
    total += parts[i] = record->share * exponential(dot_plus(vec3(lobe.x, lobe.y, lobe.z), direction, lobe.w));
  }
  weight /= total;
  add_to_sum(sums, SUM_DEPOSITS, 1);
  add_to_sum(sums, SUM_MATERIAL, round_at_random(ledger, weight * of_material));
  const Vec3 offset = add_scaled(splat(GUIDE_DIRECTION_UNIT), direction, GUIDE_DIRECTION_UNIT);
  for (uint i = 0; i < GUIDE_LOBES; i++) {
    const uint part = round_at_random(ledger, weight * parts[i]);
    if (part == 0) continue;
    add_to_sum(sums, SUM_LOBES + 4 * i, part);
    add_to_sum(sums, SUM_LOBES + 4 * i + 1, (long)(part * offset.x + 0.5f));
    add_to_sum(sums, SUM_LOBES + 4 * i + 2, (long)(part * offset.y + 0.5f));
    add_to_sum(sums, SUM_LOBES + 4 * i + 3, (long)(part * offset.z + 0.5f));
  }
}

// `found` is what the path gained beyond the vertex, with `rays` rays. `per_mean` is 1 over the picture's brightness.
INLINE void learn_from_vertex(Ledger* ledger, uint cell, const __global TrailRecord* vertex, float found, uint rays,
                              float light, float worth, float per_mean) {
  __global uint* sums = ledger->sums + 2 * SUMS_PER_CELL * cell;
  const float per_throughput = per_mean / vertex->throughput;
  if (vertex->traits & TRAIL_SAMPLES_LIGHT) {
    add_to_sum(sums, SUM_LIGHT_SAMPLES, 1);
    add_to_sum(sums, SUM_LIGHT_SQUARES + (vertex->traits >> TRAIL_BIN_SHIFT & 255u),
               in_square_units(square(light * vertex->light_chance * per_throughput) * vertex->light_density));
  }
  if (!(vertex->traits & TRAIL_GOES_ON)) return;
  add_to_sum(sums, SUM_PATHS, 1);
  add_to_sum(sums, SUM_PATH_RAYS, rays);
  add_to_sum(sums, SUM_PATH_SQUARES, in_square_units(square(found * vertex->survival * per_throughput)));
  const float contribution = minimum(found * worth, MOST_CONTRIBUTION);
  if (!(contribution > 0.0f && vertex->diffuse_pdf > 0.0f)) return;
  const float share = (vertex->traits >> TRAIL_SHARE_SHIFT) * (1.0f / 255);
  const uint weight = round_at_random(ledger, share * contribution * root(contribution) * DEPOSIT_UNIT);
  if (weight > 0) deposit(ledger, cell, vertex, weight);
}

// The mean of the channels of the pixel's one sample. It leaves the pixel empty for the next pass.
INLINE float take_sample(__global ulong* film, uint channels, uint pixel, float film_scale) {
  film += pixel * channels;
  const ulong sum = film[0] + film[1] + film[2];
  for (uint channel = 0; channel < channels; channel++) film[channel] = 0;
  return (float)(long)sum * (1.0f / 3 / (1 << FILM_FRACTION_BITS)) / film_scale;
}

// For each key without a cell, `visits` has a count, and one more than the key of the next larger cell. For each block,
// `block_sums` has a count and a brightness.
__kernel void add_guide_sums(uint first, uint count, __constant FrameRecord* frame, const __global TrailRecord* trails,
                             __global ulong* film, uint channels, uint width, uint height, const __global uint* keys,
                             const __global GuideCellRecord* cells, const __global float* worths, __global uint* visits,
                             __global uint* cell_sums, __global uint* block_sums, float per_mean, uint sample) {
  if (get_global_id(0) >= count) return;
  const uint pixel = first + get_global_id(0);
  const uint block = pixel / width * GUIDE_BLOCKS / height * GUIDE_BLOCKS + pixel % width * GUIDE_BLOCKS / width;
  const float total = take_sample(film, channels, pixel, frame->film_scale), worth = worths[block];
  // Lamps and windows in view are left out, since they would hide the noise of what lies beside them.
  const __global TrailRecord* start = trails + pixel * TRAIL_LENGTH;
  if (start->sample == sample + 1u) {
    add_to_sum(block_sums, 2 * block, 1);
    add_to_sum(block_sums, 2 * block + 1, in_square_units(clamp((total - start->before_light) * per_mean, 0.0f, 1e3f)));
  }

  Ledger ledger = {cells, cell_sums, hash(pixel) ^ sample * 0x9e3779b9u};
  uint rays = 0;
  for (int depth = TRAIL_LENGTH - 1; depth >= 0; depth--) {
    const __global TrailRecord* vertex = trails + pixel * TRAIL_LENGTH + depth;
    if (vertex->sample != sample + 1u || !(vertex->throughput > 0.0f)) continue;
    const float after_light = vertex->after_light < 0.0f ? total : vertex->after_light;
    const float light = clamp(after_light - vertex->before_light, 0.0f, vertex->light);
    rays += (vertex->traits & TRAIL_GOES_ON) != 0;
    uint parent = 0;
    for (int level = GUIDE_LEVELS - 1; level >= 0 && !(vertex->traits & TRAIL_IN_MEDIUM); level--) {
      const uint key =
          guide_key(&frame->guide_sizes, broadcast(vertex->position), vertex->traits & TRAIL_FACING_MASK, level);
      const uint cell = keys[key] & (GUIDE_CELLS - 1);
      if (cell == 0) {
        atomic_inc(visits + 2 * key);
        if (visits[2 * key + 1] < parent) atomic_max(visits + 2 * key + 1, parent);
      } else {
        learn_from_vertex(&ledger, cell, vertex, maximum(total - after_light, 0.0f), rays, light, worth, per_mean);
      }
      parent = key + 1;
    }
    rays += vertex->light > 0.0f;
  }
}
