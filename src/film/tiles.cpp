#include "film/tiles.h"

#include <numbers>
#include <numeric>

namespace raykiln {

// A step of the golden section keeps every stretch evenly spread.
uint32_t scattering_stride(uint32_t count) {
  auto stride = uint32_t(count / std::numbers::phi);
  while (count > 0 && std::gcd(stride, count) != 1) stride++;
  return stride;
}

std::vector<uint32_t> scattered_tiles(Tiling tiling) {
  const uint32_t whole_tiles = tiling.width * tiling.height / TILE_PIXELS, stride = scattering_stride(whole_tiles);
  std::vector<uint32_t> order(tiling.tile_count(), whole_tiles);
  for (uint32_t i = 0; i < whole_tiles; i++) order[i] = uint32_t(uint64_t(i) * stride % whole_tiles);
  return order;
}

void bring_tiles_together(Tiling tiling, std::vector<uint32_t>& tiles) {
  const auto place_on_curve = [&](uint32_t tile) {
    const uint64_t pixel = tiling.pixel_of(tile, 0), x = pixel % tiling.width, y = pixel / tiling.width;
    uint64_t place = 0;
    for (int bit = 0; bit < 16; bit++) place |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return tiling.pixels_in(tile) < TILE_PIXELS ? UINT32_MAX : place;
  };
  std::vector<uint64_t> keys(tiles.size());
  std::ranges::transform(tiles, keys.begin(), [&](uint32_t tile) { return place_on_curve(tile) << 32 | tile; });
  std::ranges::sort(keys);
  tiles.assign(keys.begin(), keys.end());
}

}  // namespace raykiln
