// A picture is cut into small tiles, the units in which work is shared out and samples are counted.
// kernels/schedule/pixel_order.cl has the way back from a tile to its pixels.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "shared/frame_records.h"

namespace raykiln {

struct Tiling {
  uint32_t width = 0, height = 0;

  uint32_t tile_count() const { return (width * height + TILE_PIXELS - 1) / TILE_PIXELS; }
  // Only the last tile can be short.
  uint32_t pixels_in(uint32_t tile) const {
    return std::min<uint32_t>(width * height - tile * TILE_PIXELS, TILE_PIXELS);
  }
  uint32_t tile_of(uint32_t x, uint32_t y) const {
    const uint32_t top = y / TILE_HEIGHT * TILE_HEIGHT, band_height = std::min<uint32_t>(height - top, TILE_HEIGHT);
    return (top * width + x * band_height + y - top) / TILE_PIXELS;
  }
};

// Every tile, scattered so that any long stretch of the order costs about as much as any other. A short tile is last.
std::vector<uint32_t> scattered_tiles(Tiling tiling);

}  // namespace raykiln
