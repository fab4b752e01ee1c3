#include "staging/background/map_layouts.h"

#include "core/integers.h"
#include "formats/images/environment_map.h"

namespace raykiln {
namespace {

// The texel at a place on a circle about +Z. `radius` is sqrt(1 - |z|), and `turns` count from +X toward +Y
// (Clarberg 2008).
Color square_texel(const Image& map, bool is_upper, double radius, double turns) {
  const double quarters = 4 * turns, toward_y = 1 - std::abs(std::fmod(quarters, 2) - 1);
  double u = radius * (1 - toward_y), v = radius * toward_y;
  if (!is_upper) std::tie(u, v) = std::pair(1 - v, 1 - u);
  const auto texel = [&](double place) { return std::min(uint32_t((1 + place) / 2 * map.width), map.width - 1); };
  return map.color(texel(quarters > 1 && quarters < 3 ? -u : u), texel(quarters > 2 ? -v : v));
}

// The mean of one ring in each column. Counted from its pole, ring k of the square crosses 4 (2k + 1) halves of texels,
// which all cover the same solid angle.
std::vector<Color> ring_means(const Image& map, bool is_upper, uint32_t ring, uint32_t rings, uint32_t columns) {
  std::vector<Color> means(columns);
  const uint32_t cells = 4 * (2 * ring + 1);
  for (uint32_t cell = 0; cell < cells; cell++) {
    const Color color = square_texel(map, is_upper, (ring + 0.5) / rings, (cell + 0.5) / cells);
    const double left = double(cell) * columns / cells, right = (cell + 1.0) * columns / cells;
    for (auto column = uint32_t(left); column < right; column++)
      means[column] += color * (std::min(right, column + 1.0) - std::max<double>(left, column));
  }
  return means;
}

// With its poles on the square's own, each row of the result is a sum of rings. Every texel is shared out by solid
// angle, so a sun of one texel keeps its power, and an even sky stays even.
LatLongMap from_equal_area(const Image& source) {
  constexpr uint32_t fewest_rows = 256;
  const uint32_t half_height = std::max(3 * source.width / 4, fewest_rows) / 2;
  const uint32_t whole_rings = source.width % 2 == 0 ? source.width / 2 : source.width;
  const auto rings = uint32_t(whole_rings * divide_up(fewest_rows / 2, whole_rings));
  Image map(4 * half_height, 2 * half_height);
  // Both are 1 - |z|, at the edge that is nearer to the pole.
  const auto ring_edge = [&](uint32_t ring) { return square(double(ring) / rings); };
  const auto row_edge = [&](uint32_t row) { return 1 - std::cos(pi * row / map.height); };
  for (const bool is_upper : {true, false}) {
    uint32_t row = 0;
    for (uint32_t ring = 0; ring < rings; ring++) {
      const std::vector<Color> means = ring_means(source, is_upper, ring, rings, map.width);
      for (; row < half_height; row++) {
        const double overlap =
            std::min(ring_edge(ring + 1), row_edge(row + 1)) - std::max(ring_edge(ring), row_edge(row));
        const double share = overlap / (row_edge(row + 1) - row_edge(row));
        const size_t first = size_t(is_upper ? row : map.height - 1 - row) * map.width;
        for (size_t x = 0; x < map.width; x++) map.set_color(first + x, map.color(first + x) + means[x] * share);
        if (row_edge(row + 1) > ring_edge(ring + 1)) break;
      }
    }
  }
  return {std::move(map), {{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {}}};
}

// Several rows follow the slope from each row of the source to the next. Among many rows, the shift of at most half a
// row is not worth that memory.
Image from_pole_to_pole(Image source) {
  constexpr uint32_t many_rows = 512, most_texels = 1 << 23;
  if (source.height == 1 || source.height >= many_rows || source.width > most_texels / (4 * many_rows)) return source;
  const auto steps = uint32_t(std::max<uint64_t>(divide_up(many_rows, source.height), 4));
  Image map(source.width, steps * (source.height - 1));
  for (uint32_t y = 0; y < map.height; y++) {
    const double down = (y % steps + 0.5) / steps;
    for (uint32_t x = 0; x < map.width; x++)
      map.set_color(size_t(y) * map.width + x,
                    source.color(x, y / steps) * (1 - down) + source.color(x, y / steps + 1) * down);
  }
  return map;
}

}  // namespace

LatLongMap read_as_lat_long(const MapFile& file) {
  Image image = read_environment_map(file.name, file.is_srgb);
  if (file.layout == MapLayout::lat_long) return {std::move(image)};
  if (file.layout == MapLayout::pole_to_pole) return {from_pole_to_pole(std::move(image))};
  if (image.width != image.height)
    throw input_error("cannot use ", file.name.string(), " as an equal-area map: it is ", image.width, "x",
                      image.height, ", and not square");
  return from_equal_area(image);
}

}  // namespace raykiln
