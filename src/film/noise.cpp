#include "film/noise.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/threads.h"

namespace raykiln {
namespace {

constexpr uint32_t first_judging = 8;

bool is_due(uint32_t samples, TileNoise tile) {
  return samples > tile.judged_at && next_judging(samples - 1) == samples;
}

// Notes the pixel's colour, and returns the square of its relative move since the last look.
double look_at_pixel(const Film& film, size_t pixel, uint32_t samples, double dark, NoiseMap& noise) {
  double moved = 0;
  for (size_t channel = 0; channel < 3; channel++) {
    const auto now = float(double(film.sums[pixel * film.channels + channel]) * film.unit / samples);
    float& before = noise.colors[pixel * 3 + channel];
    moved += square(double(now) - before) / (square(double(now)) + square(dark));
    before = now;
  }
  return moved / 3;
}

// Between m and n samples, a mean moves with a variance of (1/m - 1/n) times that of one sample.
void add_observation(TileNoise& tile, uint32_t samples, double mean_square_move) {
  if (tile.judged_at > 0) {
    const uint32_t added = samples - tile.judged_at;
    const double variance = mean_square_move / (1.0 / tile.judged_at - 1.0 / samples);
    tile.variance = float((double(tile.variance) * tile.observed + variance * added) / (tile.observed + added));
    tile.observed += added;
  }
  tile.judged_at = samples;
}

}  // namespace

// Powers of two and the counts halfway between them, at both of which Sobol points are well spread.
uint32_t next_judging(uint32_t samples) {
  if (samples < first_judging) return first_judging;
  const uint32_t step = std::bit_floor(samples) / 2;
  return (samples / step + 1) * step;
}

void judge_noise(const Film& film, double dark, NoiseMap& noise) {
  const Tiling tiling = film.tiling();
  noise.tiles.resize(tiling.tile_count());
  noise.colors.resize(size_t(film.width) * film.height * 3);
  parallel_for(tiling.tile_count(), 1 << 11, [&](size_t begin, size_t end) {
    for (auto tile = uint32_t(begin); tile < end; tile++) {
      const uint32_t samples = film.samples[tile];
      if (!is_due(samples, noise.tiles[tile])) continue;
      double moved = 0;
      for (uint32_t i = 0; i < tiling.pixels_in(tile); i++)
        moved += look_at_pixel(film, tiling.pixel_of(tile, i), samples, dark, noise);
      add_observation(noise.tiles[tile], samples, moved / tiling.pixels_in(tile));
    }
  });
}

double samples_needed(TileNoise tile, double error) {
  if (tile.observed == 0) return infinity;
  // Bringing all tiles to one error would be no quicker than uniform sampling. Samples do the most good in proportion
  // to the deviation, not its square, so all but the noisiest tiles are taken below the limit in that proportion.
  constexpr double deviation_of_noisiest = 2;
  const double deviation = std::sqrt(tile.variance);
  // A tile that looks clean may not have met its rare bright paths yet.
  const double fewest = std::max(2.0 * first_judging, 1 / error);
  return std::max(deviation * std::max(deviation, deviation_of_noisiest) / square(error), fewest);
}

}  // namespace raykiln
