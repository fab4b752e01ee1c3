#include "film/noise.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/threads.h"
#include "film/splats.h"

namespace raykiln {
namespace {

constexpr uint32_t first_judging = 8;

bool is_due(uint32_t samples, TileNoise tile) {
  return samples > tile.judged_at && next_judging(samples - 1) == samples;
}

// Means over channels and pixels, relative to each one's value.
struct Move {
  double squared = 0, rise = 0;
};

// Notes the pixels' colours, and returns how they have moved since the last look.
Move note_colors(const Film& film, uint32_t tile, double dark, NoiseMap& noise) {
  const uint32_t pixels = film.tiling().pixels_in(tile);
  Move sum;
  for (uint32_t i = 0; i < pixels; i++) {
    const size_t pixel = film.tiling().pixel_of(tile, i);
    for (size_t channel = 0; channel < 3; channel++) {
      const uint64_t* sums = &film.sums[pixel * film.channels + channel];
      const double caught = film.has_catchers() ? double(sums[FILM_CAUGHT_LIGHT]) : 0;
      const auto now = float((double(sums[0]) + caught) * film.unit / film.samples[tile]);
      const double before = std::exchange(noise.colors[pixel * 3 + channel], now);
      sum.squared += square(now - before) / (square(double(now)) + square(dark));
      sum.rise += (now - before) / std::max(before, dark);
    }
  }
  return {sum.squared / (3 * pixels), sum.rise / (3 * pixels)};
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

NoiseJudge::NoiseJudge(Tiling tiling, double error, double dark) : error_(error), dark_(dark) {
  // Whatever the picture's size, the scouts start with enough paths to meet light that one in 100,000 finds.
  constexpr double scout_paths_by_error = 1 << 17;
  const size_t scout_pixels = std::min<size_t>(most_scouts * TILE_PIXELS, size_t(tiling.width) * tiling.height);
  first_scout_samples_ = scout_paths_by_error / error / double(scout_pixels);
}

// Returns whether the tile had looked finished, and has since grown brighter by more than the error.
bool NoiseJudge::look_at_tile(const Film& film, uint32_t tile, NoiseMap& noise) const {
  TileNoise& judged = noise.tiles[tile];
  const bool looked_finished = samples_needed(judged) <= judged.judged_at;
  const Move move = note_colors(film, tile, dark_, noise);
  add_observation(judged, film.samples[tile], move.squared * (film.splats() ? variance_left_by_splats : 1));
  return looked_finished && move.rise > error_;
}

void NoiseJudge::judge(const Film& film, NoiseMap& noise) const {
  const std::vector<uint32_t> order = scattered_tiles(film.tiling());
  noise.tiles.resize(order.size());
  noise.colors.resize(size_t(film.width) * film.height * 3);
  const size_t scouts = std::min(most_scouts, order.size());
  for (const uint32_t scout : std::span(order).first(scouts))
    if (is_due(film.samples[scout], noise.tiles[scout]) && look_at_tile(film, scout, noise))
      noise.last_surprise = std::max(noise.last_surprise, film.samples[scout]);
  parallel_for(order.size(), 1 << 11, [&](size_t begin, size_t end) {
    for (auto tile = uint32_t(begin); tile < end; tile++)
      if (is_due(film.samples[tile], noise.tiles[tile])) look_at_tile(film, tile, noise);
  });
}

double NoiseJudge::samples_needed(TileNoise tile) const {
  if (tile.observed == 0) return infinity;
  // Bringing all tiles to one error would be no quicker than uniform sampling. Samples do the most good in proportion
  // to the deviation, not its square, so all but the noisiest tiles are taken below the limit in that proportion.
  constexpr double deviation_of_noisiest = 2;
  const double deviation = std::sqrt(tile.variance);
  const double fewest = std::max(2.0 * first_judging, 1 / error_);
  return std::max(deviation * std::max(deviation, deviation_of_noisiest) / square(error_), fewest);
}

// If the last of n scouts found the light at some count, about one tile in n² has not found it at twice that count.
double NoiseJudge::fewest_samples(const NoiseMap& noise) { return 2.0 * noise.last_surprise; }

double NoiseJudge::scout_samples(const NoiseMap& noise) const {
  return std::max(first_scout_samples_, 2 * fewest_samples(noise));
}

}  // namespace raykiln
