#include "pack/lights/environment.h"

#include <span>

#include "scene/up_axis.h"

namespace raykiln {
namespace {

// The mean brightness in each cell of a grid no finer than the map. Bilinear filtering spreads an eighth of a texel
// into each neighbour, and the rim of a sun would be noisy if the grid did not know.
MapGrid brightness_grid(const Image& map) {
  MapGrid grid{std::min(map.width, 1024u), std::min(map.height, 512u)};
  grid.values.resize(size_t(grid.columns) * grid.rows);
  const double cells_per_texel = double(grid.values.size()) / double(map.pixel_count());
  constexpr double spread[] = {0.125, 0.75, 0.125};
  std::vector<double> blurred_row(map.width);
  for (uint32_t y = 0; y < map.height; y++) {
    const uint32_t rows[] = {y > 0 ? y - 1 : y, y, std::min(y + 1, map.height - 1)};
    for (uint32_t x = 0; x < map.width; x++) {
      blurred_row[x] = 0;
      for (int i = 0; i < 3; i++) blurred_row[x] += spread[i] * mean(map.color(x, rows[i]));
    }
    double* cells = &grid.values[uint64_t(y) * grid.rows / map.height * grid.columns];
    for (uint32_t x = 0; x < map.width; x++)
      for (uint32_t i = 0; i < 3; i++)
        cells[uint64_t(x) * grid.columns / map.width] +=
            spread[i] * blurred_row[(x + map.width + i - 1) % map.width] * cells_per_texel;
  }
  return grid;
}

double mean_over_sphere(const MapGrid& grid) {
  double sum = 0;
  for (uint32_t row = 0; row < grid.rows; row++) {
    const double share = grid.cell_share(row);
    for (uint32_t column = 0; column < grid.columns; column++) sum += grid.values[row * grid.columns + column] * share;
  }
  return sum;
}

// Writes the running share of the weights, from 0 to 1, and returns their sum.
double write_cdf(std::span<const double> weights, float* cdf) {
  double total = 0, running = 0;
  for (const double weight : weights) total += weight;
  for (size_t i = 0; i < weights.size(); i++) {
    cdf[i] = float(total > 0 ? running / total : double(i) / double(weights.size()));
    running += weights[i];
  }
  cdf[weights.size()] = 1;
  return total;
}

// Scattered rays find the broad, dim sky well enough, so light samples go mostly to what stands out from it
// (Karlik et al. 2019).
std::vector<float> sampling_cdf(MapGrid grid, double mean_brightness) {
  for (double& value : grid.values) value = std::max(value - 0.5 * mean_brightness, 0.1 * value);
  std::vector<float> cdf(grid.rows + 1 + size_t(grid.rows) * (grid.columns + 1));
  std::vector<double> row_weights(grid.rows);
  for (size_t row = 0; row < grid.rows; row++)
    row_weights[row] = grid.cell_share(row) * write_cdf({&grid.values[row * grid.columns], grid.columns},
                                                        &cdf[grid.rows + 1 + row * (grid.columns + 1)]);
  write_cdf(row_weights, cdf.data());
  return cdf;
}

}  // namespace

PackedEnvironment pack_environment(const Background& background, UpAxis up, bool is_sampled) {
  const Image& map = background.map;
  PackedEnvironment packed;
  EnvironmentRecord& record = packed.record;
  record.color = to_triple(background.color);
  const double tint = max_component(background.color);
  packed.levels = {tint, tint};
  if (map.empty() || tint == 0) return packed;

  const Transform axes = map_axes(background, up);
  record.x_axis = to_triple(axes.x), record.y_axis = to_triple(axes.y), record.z_axis = to_triple(axes.z);
  record.width = map.width, record.height = map.height;
  packed.texels.resize(map.pixel_count());
  for (size_t i = 0; i < map.pixel_count(); i++)
    packed.texels[i] = {map.values[3 * i], map.values[3 * i + 1], map.values[3 * i + 2], 0};

  MapGrid grid = brightness_grid(map);
  const double mean_brightness = mean_over_sphere(grid);
  if (is_sampled && mean_brightness > 0) {
    record.columns = grid.columns, record.rows = grid.rows;
    packed.spots = find_spots(grid, mean_brightness);
    for (MapSpot& spot : packed.spots)
      spot.toward = axes.vector(spot.toward), spot.irradiance *= tint, spot.radiance *= tint;
    packed.cdf = sampling_cdf(std::move(grid), mean_brightness);
  }
  packed.levels = {tint * *std::max_element(map.values.begin(), map.values.end()), tint * mean_brightness};
  return packed;
}

}  // namespace raykiln
