// The last stage: a path's radiance is rounded to fixed point and added to the film. Integer sums do not depend on
// their order, so neither does the picture on how the work was split.
#include "math/atomic_64.cl"
#include "path/splat.cl"
#include "path/state.cl"
#include "shared/frame_records.h"

#define FILM_CHANNELS FILM_CHANNELS_WITH(HAS_ALPHA, HAS_CATCHERS, HAS_SPLATS)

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
} ColorSum;

typedef struct {
  ColorSum color;
  Uint covered;
#if HAS_CATCHERS
  Uint caught;
  ColorSum caught_light, unshadowed;
#endif
#if HAS_SPLATS
  ColorSum across, down, across_and_down;
#endif
} PixelSum;

INLINE Float film_value(Float value) { return minimum(maximum(value, 0.0f), (float)(1 << FILM_SAMPLE_BITS)); }

INLINE void add_to_channel(ChannelSum* sum, Float value, Mask lanes) {
  value = lanes ? film_value(value) : (Float)0.0f;
  const Uint whole = truncate(value);
  sum->whole += whole;
  sum->fraction += truncate((value - to_float(whole)) * (float)(1 << FILM_FRACTION_BITS) + 0.5f);
}

INLINE void add_to_color(ColorSum* sum, Vec3 color, Float factor, Mask lanes) {
  add_to_channel(&sum->red, color.x * factor, lanes);
  add_to_channel(&sum->green, color.y * factor, lanes);
  add_to_channel(&sum->blue, color.z * factor, lanes);
}

// A sample that is not finite is dropped alone, and counted.
INLINE void finish_path(const PathState* path, float film_scale, Splat shares, PixelSum* sum, __global uint* counters,
                        Mask lanes) {
  const Mask finite = is_finite(path->radiance.x + path->radiance.y + path->radiance.z);
  if (any_lane(lanes & !finite)) {
    FOR_EACH_LANE(lane, lanes & !finite) add_to_counter(counters, COUNTER_REJECTED, 1);
  }
#if HAS_CATCHERS
  const Mask caught = lanes & path->caught;
  add_to_color(&sum->caught_light, path->radiance, film_scale, caught & finite);
  add_to_color(&sum->unshadowed, path->unshadowed, film_scale, caught & finite);
  sum->caught += count_if(caught);
  lanes &= !caught;
#endif
#if HAS_SPLATS
  const Vec3 scaled = scale(path->radiance, film_scale);
  const Vec3 light = scale(vec3(film_value(scaled.x), film_value(scaled.y), film_value(scaled.z)), shares.weight);
  add_to_color(&sum->color, light, 1.0f, lanes & finite);
  add_to_color(&sum->across, light, shares.across, lanes & finite);
  add_to_color(&sum->down, light, shares.down, lanes & finite);
  add_to_color(&sum->across_and_down, light, shares.across * shares.down, lanes & finite);
#else
  add_to_color(&sum->color, path->radiance, film_scale, lanes & finite);
#endif
  if (HAS_ALPHA) sum->covered += count_if(lanes & path->covered);
}

INLINE void flush_channel(__global uint* channel, ChannelSum* sum, uint lane) {
  atomic_add_64(channel, ((ulong)uint_at(sum->whole, lane) << FILM_FRACTION_BITS) + uint_at(sum->fraction, lane));
  set_uint(&sum->whole, lane, 0);
  set_uint(&sum->fraction, lane, 0);
}

INLINE void flush_color(__global uint* channels, ColorSum* sum, uint lane) {
  flush_channel(channels, &sum->red, lane);
  flush_channel(channels + 2, &sum->green, lane);
  flush_channel(channels + 4, &sum->blue, lane);
}

// Moves one lane's sum into the film.
INLINE void flush_pixel(__global uint* film, uint pixel, PixelSum* sum, uint lane) {
  __global uint* channels = film + (size_t)pixel * (2 * FILM_CHANNELS);
#if HAS_CATCHERS
  if (uint_at(sum->caught, lane) > 0) {
    atomic_add_64(channels + 2 * FILM_CAUGHT, uint_at(sum->caught, lane));
    set_uint(&sum->caught, lane, 0);
    flush_color(channels + 2 * FILM_CAUGHT_LIGHT, &sum->caught_light, lane);
    flush_color(channels + 2 * FILM_UNSHADOWED, &sum->unshadowed, lane);
  }
#endif
#if HAS_SPLATS
  flush_color(channels + 2 * FILM_ACROSS, &sum->across, lane);
  flush_color(channels + 2 * FILM_DOWN, &sum->down, lane);
  flush_color(channels + 2 * FILM_ACROSS_AND_DOWN, &sum->across_and_down, lane);
#endif
  flush_color(channels, &sum->color, lane);
  if (HAS_ALPHA) atomic_add_64(channels + 2 * FILM_COVERED, uint_at(sum->covered, lane));
  set_uint(&sum->covered, lane, 0);
}
