#include "pack/lights/map_spots.h"

#include <algorithm>
#include <utility>

namespace raykiln {
namespace {

constexpr size_t most_spots = 8;
// Over the map's mean: a spot's peak, and the glow round it that still belongs to it.
constexpr double dimmest_peak = 60, dimmest_rim = 15;
constexpr double farthest_rim = radians(8);

// Of a patch of the grid.
double brightest(const MapGrid& grid, uint32_t first_column, uint32_t end_column, uint32_t first_row,
                 uint32_t end_row) {
  double most = 0;
  for (uint32_t row = first_row; row < end_row; row++)
    for (uint32_t column = first_column; column < end_column; column++)
      most = std::max(most, grid.values[row * grid.columns + column]);
  return most;
}

// The rectangle grows while the cells beside it glow. One that the map's seam cuts becomes two spots.
MapSpot grow_spot(const MapGrid& grid, uint32_t column, uint32_t row, double rim, const std::vector<MapSpot>& others) {
  MapSpot spot{column, column + 1, row, row + 1};
  const auto take = [&](const MapSpot& strip) {
    const auto overlaps = [&](const MapSpot& other) {
      return strip.first_column < other.end_column && other.first_column < strip.end_column &&
             strip.first_row < other.end_row && other.first_row < strip.end_row;
    };
    return brightest(grid, strip.first_column, strip.end_column, strip.first_row, strip.end_row) > rim &&
           std::ranges::none_of(others, overlaps);
  };
  auto& [left, right, top, bottom, toward, irradiance, radiance] = spot;
  const double columns_per_row = grid.columns / (2 * grid.rows * std::sin(pi * (row + 0.5) / grid.rows));
  for (uint32_t step = 1; step <= std::max(farthest_rim / pi * grid.rows, 1.0); step++) {
    if (top > 0 && take({left, right, top - 1, top})) top--;
    if (bottom < grid.rows && take({left, right, bottom, bottom + 1})) bottom++;
    while (left > 0 && column - left < step * columns_per_row && take({left - 1, left, top, bottom})) left--;
    while (right < grid.columns && right - column <= step * columns_per_row && take({right, right + 1, top, bottom}))
      right++;
  }
  return spot;
}

// Sums its light, and takes that out of the grid.
void collect_light(MapSpot& spot, MapGrid& grid) {
  for (uint32_t row = spot.first_row; row < spot.end_row; row++) {
    for (uint32_t column = spot.first_column; column < spot.end_column; column++) {
      const double radiance = std::exchange(grid.values[row * grid.columns + column], 0);
      const double irradiance = radiance * 4 * pi * grid.cell_share(row);
      const Vec3 toward =
          direction_at(pi - 2 * pi * (column + 0.5) / grid.columns, pi / 2 - pi * (row + 0.5) / grid.rows);
      spot.toward = spot.toward + toward * irradiance;
      spot.radiance += radiance * irradiance;
      spot.irradiance += irradiance;
    }
  }
  spot.toward = normalize(spot.toward);
  spot.radiance /= spot.irradiance;
}

}  // namespace

std::vector<MapSpot> find_spots(MapGrid grid, double mean_brightness) {
  std::vector<MapSpot> spots;
  while (spots.size() < most_spots) {
    const auto peak = uint32_t(std::ranges::max_element(grid.values) - grid.values.begin());
    if (grid.values[peak] < dimmest_peak * mean_brightness) break;
    MapSpot spot = grow_spot(grid, peak % grid.columns, peak / grid.columns, dimmest_rim * mean_brightness, spots);
    collect_light(spot, grid);
    spots.push_back(spot);
  }
  return spots;
}

}  // namespace raykiln
