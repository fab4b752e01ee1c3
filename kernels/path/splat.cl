// Sharing a sample among the four pixels round it, by the tent filter. shared/splats.h has the film's side of it.
#include "math/sampler.cl"
#include "shared/frame_records.h"
#include "shared/splats.h"

// The small pictures that the guide learns from have filters of their own.
INLINE bool splats(__constant FrameRecord* frame) {
  return HAS_SPLATS && frame->camera.filter != FILTER_BOX && frame->camera.filter != FILTER_PAIRED;
}

INLINE Vec2 place_in_cell(__constant FrameRecord* frame, Uint sample) {
  const Uint reversed = reverse_bits(sample);
  return (Vec2){unit_interval(SPLAT_ACROSS(reversed, frame->seed)), unit_interval(SPLAT_DOWN(reversed, frame->seed))};
}

INLINE Float within_picture(Float place, Float pixel, uint size) {
  return ((pixel == (float)(size - 1)) & (place >= 0.5f)) ? place - (float)size : place;
}

// From the centre of the cell's own pixel.
INLINE Vec2 splat_offset(__constant FrameRecord* frame, Float x, Float y, Uint sample) {
  const Vec2 place = place_in_cell(frame, sample);
  return (Vec2){within_picture(place.x, x, frame->width), within_picture(place.y, y, frame->height)};
}

// The sample counts by `weight`, of which the next column and the next row get these shares.
typedef struct {
  Float weight, across, down;
} Splat;

// No light crosses from one edge of the picture to the other, so there the nearer pixel keeps its share alone.
INLINE Float share_of_next(Float place, Mask is_last, Float* weight) {
  *weight *= is_last ? maximum(place, 1.0f - place) : (Float)1.0f;
  return is_last ? (place >= 0.5f ? (Float)1.0f : (Float)0.0f) : place;
}

INLINE Splat splat_of(__constant FrameRecord* frame, Float x, Float y, Uint sample) {
  Splat shares = {1.0f, 0.0f, 0.0f};
  if (!splats(frame)) return shares;
  const Vec2 place = place_in_cell(frame, sample);
  shares.across = share_of_next(place.x, x == (float)(frame->width - 1), &shares.weight);
  shares.down = share_of_next(place.y, y == (float)(frame->height - 1), &shares.weight);
  return shares;
}
