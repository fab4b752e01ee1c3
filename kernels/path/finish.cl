// The last stage: a path's radiance is rounded to fixed point and added to the film. Integer sums do not depend on
// their order, so neither does the picture on how the work was split.
#include "math/atomic_64.cl"
#include "path/state.cl"
#include "shared/frame_records.h"

#define FILM_CHANNELS (HAS_ALPHA ? 4 : 3)

// The set of counters that this work-item adds to.
INLINE __global uint* own_counters(__global uint* all) {
  return all + 2 * COUNTERS_PER_SET * (get_global_id(0) % COUNTER_SETS);
}

INLINE void add_to_counter(__global uint* counters, uint counter, ulong value) {
  atomic_add_64(counters + 2 * counter, value);
}

// The sum of up to MAX_RUN_LENGTH samples in one channel. With the two parts apart, adding needs no carry.
typedef struct {
  Uint whole, fraction;
} ChannelSum;

typedef struct {
  ChannelSum red, green, blue;
  Uint covered;
} PixelSum;

INLINE void add_to_channel(ChannelSum* sum, Float value, Mask lanes) {
  value = lanes ? minimum(maximum(value, 0.0f), (float)(1 << FILM_SAMPLE_BITS)) : (Float)0.0f;
  const Uint whole = truncate(value);
  sum->whole += whole;
  sum->fraction += truncate((value - to_float(whole)) * (float)(1 << FILM_FRACTION_BITS) + 0.5f);
}

// A sample that is not finite is dropped alone, and counted.
INLINE void finish_path(const PathState* path, float film_scale, PixelSum* sum, __global uint* counters, Mask lanes) {
  const Mask finite = is_finite(path->radiance.x + path->radiance.y + path->radiance.z);
  if (any_lane(lanes & !finite)) {
    FOR_EACH_LANE(lane, lanes & !finite) add_to_counter(counters, COUNTER_REJECTED, 1);
  }
  add_to_channel(&sum->red, path->radiance.x * film_scale, lanes & finite);
  add_to_channel(&sum->green, path->radiance.y * film_scale, lanes & finite);
  add_to_channel(&sum->blue, path->radiance.z * film_scale, lanes & finite);
  if (HAS_ALPHA) sum->covered += count_if(lanes & path->covered);
}

INLINE void flush_channel(__global uint* channel, ChannelSum* sum, uint lane) {
  atomic_add_64(channel, ((ulong)uint_at(sum->whole, lane) << FILM_FRACTION_BITS) + uint_at(sum->fraction, lane));
  set_uint(&sum->whole, lane, 0);
  set_uint(&sum->fraction, lane, 0);
}

// Moves one lane's sum into the film.
INLINE void flush_pixel(__global uint* film, uint pixel, PixelSum* sum, uint lane) {
  __global uint* channels = film + (size_t)pixel * (2 * FILM_CHANNELS);
  flush_channel(channels, &sum->red, lane);
  flush_channel(channels + 2, &sum->green, lane);
  flush_channel(channels + 4, &sum->blue, lane);
  if (HAS_ALPHA) atomic_add_64(channels + 6, uint_at(sum->covered, lane));
  set_uint(&sum->covered, lane, 0);
}
