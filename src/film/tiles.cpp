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

}  // namespace raykiln
