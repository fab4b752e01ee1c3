#include "film/splats.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/threads.h"
#include "shared/splats.h"

namespace raykiln {
namespace {

// Of one channel of a cell: all, and what goes across, down, and both ways.
using CellSums = std::array<double, 4>;

// Those of a cell whose every sample is 1, as path/splat.cl adds them. The indices tell whether it is in the last
// column and the last row.
struct CellWeights {
  CellSums sums[2][2]{};

  void add(double across, double down, double count) {
    const double shares[2][2]{{across, double(across >= 0.5)}, {down, double(down >= 0.5)}};
    const double kept[2][2]{{1, std::max(across, 1 - across)}, {1, std::max(down, 1 - down)}};
    for (const int column : {0, 1})
      for (const int row : {0, 1}) {
        const double all = count * kept[0][column] * kept[1][row], x = shares[0][column], y = shares[1][row];
        CellSums& own = sums[column][row];
        own[0] += all, own[1] += all * x, own[2] += all * y, own[3] += all * x * y;
      }
  }
};

uint32_t reversed_bits(uint32_t n) {
  uint32_t reversed = 0;
  for (uint32_t bit = 1U << 31; n != 0; n >>= 1, bit >>= 1) reversed |= (n & 1) * bit;
  return reversed;
}

// For each number of samples that some tile has.
std::map<uint32_t, CellWeights> weights_by_count(const Film& film) {
  constexpr uint32_t as_good_as_even = 1 << 20;
  const auto fraction = [](uint32_t bits) { return (bits >> 8) * 0x1p-24; };
  std::map<uint32_t, CellWeights> all;
  for (const uint32_t count : film.samples) all.try_emplace(count);
  CellWeights so_far;
  uint32_t sample = 0;
  for (auto& [count, weights] : all) {
    for (; sample < std::min(count, as_good_as_even); sample++) {
      const uint32_t reversed = reversed_bits(sample);
      so_far.add(fraction(SPLAT_ACROSS(reversed, film.seed)), fraction(SPLAT_DOWN(reversed, film.seed)), 1);
    }
    weights = so_far;
    for (const double across : {0.25, 0.75})
      for (const double down : {0.25, 0.75}) weights.add(across, down, (count - sample) / 4.0);
  }
  return all;
}

// What a cell gives to the pixel at one of its corners.
double corner_share(CellSums sums, bool is_right, bool is_below) {
  const auto [all, across, down, both] = sums;
  const double in_row = is_below ? down : all - down, right_in_row = is_below ? both : across - both;
  return std::max(is_right ? right_in_row : in_row - right_in_row, 0.0);
}

Color splatted_pixel(const Film& film, const std::vector<const CellWeights*>& weights_of_tiles, uint32_t x,
                     uint32_t y) {
  Color light;
  double weight = 0;
  for (const bool is_below : {false, true})
    for (const bool is_right : {false, true}) {
      const uint32_t column = !is_right ? x : (x > 0 ? x : film.width) - 1,
                     row = !is_below ? y : (y > 0 ? y : film.height) - 1;
      const uint32_t tile = film.tiling().tile_of(column, row);
      const CellSums& weights =
          weights_of_tiles[tile]->sums[int(column + 1 == film.width)][int(row + 1 == film.height)];
      weight += corner_share(weights, is_right, is_below);
      const uint64_t* sums = &film.sums[(size_t(row) * film.width + column) * film.channels];
      for (int channel = 0; channel < 3; channel++, sums++)
        light[channel] += corner_share(
            {double(sums[0]), double(sums[FILM_ACROSS]), double(sums[FILM_DOWN]), double(sums[FILM_ACROSS_AND_DOWN])},
            is_right, is_below);
    }
  return weight > 0 ? light * (film.unit / weight) : Color{};
}

}  // namespace

Image develop_splats(const Film& film) {
  Image image(film.width, film.height);
  if (film.sums.empty()) return image;
  const std::map<uint32_t, CellWeights> weights = weights_by_count(film);
  std::vector<const CellWeights*> weights_of_tiles;
  weights_of_tiles.reserve(film.samples.size());
  for (const uint32_t count : film.samples) weights_of_tiles.push_back(&weights.at(count));
  parallel_for(film.height, 32, [&](size_t top, size_t bottom) {
    for (auto y = uint32_t(top); y < bottom; y++)
      for (uint32_t x = 0; x < film.width; x++) {
        if (film.samples[film.tiling().tile_of(x, y)] == 0) continue;
        image.set_color(size_t(y) * film.width + x, splatted_pixel(film, weights_of_tiles, x, y));
      }
  });
  return image;
}

}  // namespace raykiln
