#include "film/tiles.h"

#include <numbers>
#include <numeric>

namespace raykiln {

std::vector<uint32_t> scattered_tiles(Tiling tiling) {
  // A step of the golden section keeps every stretch evenly spread.
  const uint32_t whole_tiles = tiling.width * tiling.height / TILE_PIXELS;
  auto stride = uint32_t(whole_tiles / std::numbers::phi);
  while (whole_tiles > 0 && std::gcd(stride, whole_tiles) != 1) stride++;

  std::vector<uint32_t> order(tiling.tile_count(), whole_tiles);
  for (uint32_t i = 0; i < whole_tiles; i++) order[i] = uint32_t(uint64_t(i) * stride % whole_tiles);
  return order;
}

}  // namespace raykiln
