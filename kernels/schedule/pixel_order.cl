// The fixed order in which pixels are rendered: small tiles, scattered over the image, so that any long stretch of
// the order costs about as much as any other.
#include "math/lanes.cl"
#include "shared/frame_records.h"

// The column and row of the pixel at this place in the order.
INLINE uint2 pixel_in_slot(__constant FrameRecord* frame, uint slot) {
  // The stride is coprime to the number of whole tiles. What is left over stays at the end.
  const uint tile = slot / TILE_PIXELS, whole_tiles = frame->width * frame->height / TILE_PIXELS;
  if (tile < whole_tiles)
    slot = (uint)((ulong)tile * frame->tile_stride % whole_tiles) * TILE_PIXELS + slot % TILE_PIXELS;

  // Going column by column through bands of a few rows makes tiles compact, and needs no padding.
  const uint top = slot / (frame->width * TILE_HEIGHT) * TILE_HEIGHT, in_band = slot - top * frame->width;
  const uint band_height = min(frame->height - top, (uint)TILE_HEIGHT);
  return (uint2)(in_band / band_height, top + in_band % band_height);
}
