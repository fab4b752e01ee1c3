// The order in which pixels are rendered: tile by tile, from a list of the tiles that the host wants samples of.
#include "math/lanes.cl"
#include "shared/frame_records.h"

// The column and row of the pixel at this place in the order.
INLINE uint2 pixel_in_slot(__constant FrameRecord* frame, const __global uint* tiles, uint slot) {
  slot = tiles[slot / TILE_PIXELS] * TILE_PIXELS + slot % TILE_PIXELS;

  // Going column by column through bands of a few rows makes tiles compact, and needs no padding.
  const uint top = slot / (frame->width * TILE_HEIGHT) * TILE_HEIGHT, in_band = slot - top * frame->width;
  const uint band_height = min(frame->height - top, (uint)TILE_HEIGHT);
  return (uint2)(in_band / band_height, top + in_band % band_height);
}
