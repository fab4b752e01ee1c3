// A picture is cut into small tiles, the units in which work is shared out and samples are counted.
// A tile is a stretch of the order that goes column by column through bands of a few rows.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/integers.h"
#include "shared/frame_records.h"

namespace raykiln {

struct Tiling {
  uint32_t width = 0, height = 0;

  bool operator==(const Tiling&) const = default;

  uint32_t tile_count() const { return uint32_t(divide_up(uint64_t(width) * height, TILE_PIXELS)); }
  // Only the last tile can be short.
  uint32_t pixels_in(uint32_t tile) const {
    return std::min<uint32_t>(width * height - tile * TILE_PIXELS, TILE_PIXELS);
  }
  // Where the tile's nth pixel is in the picture, row by row.
  size_t pixel_of(uint32_t tile, uint32_t n) const {
    const uint32_t slot = tile * TILE_PIXELS + n, top = slot / (width * TILE_HEIGHT) * TILE_HEIGHT;
    const uint32_t in_band = slot - top * width, band_height = std::min<uint32_t>(height - top, TILE_HEIGHT);
    return size_t(top + in_band % band_height) * width + in_band / band_height;
  }
  uint32_t tile_of(uint32_t x, uint32_t y) const {
    const uint32_t top = y / TILE_HEIGHT * TILE_HEIGHT, band_height = std::min<uint32_t>(height - top, TILE_HEIGHT);
    return (top * width + x * band_height + y - top) / TILE_PIXELS;
  }
};

// Steps of this size, taken round and round, come to each of `count` places once.
uint32_t scattering_stride(uint32_t count);

// Every tile, scattered so that any long stretch of the order costs about as much as any other. A short tile is last.
std::vector<uint32_t> scattered_tiles(Tiling tiling);

// Along a Z-shaped curve, so that any stretch of the order is compact. A short tile stays last.
void bring_tiles_together(Tiling tiling, std::vector<uint32_t>& tiles);

}  // namespace raykiln
