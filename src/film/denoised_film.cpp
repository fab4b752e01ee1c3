#include "film/denoised_film.h"

#include <algorithm>

namespace raykiln {
namespace {

// Without the last column and row, which lie at two edges.
Image means_of_cells(const Film& film) {
  Image cells(std::max(film.width - 1, 1U), std::max(film.height - 1, 1U));
  for (uint32_t y = 0; y < cells.height; y++)
    for (uint32_t x = 0; x < cells.width; x++) {
      const uint64_t* sums = &film.sums[(size_t(y) * film.width + x) * film.channels];
      const double share = film.unit / std::max(film.samples[film.tiling().tile_of(x, y)], 1U);
      cells.set_color(size_t(y) * cells.width + x, Color{double(sums[0]), double(sums[1]), double(sums[2])} * share);
    }
  return cells;
}

// Resamples each row halfway between its pixels, from `first` + 0.5 on, into a column of `length` values.
// The weights widen a box to the spread of the tent, and the clamp keeps a lamp from getting a dark rim.
Image between_and_transposed(const Image& image, int first, uint32_t length) {
  Image result(image.height, length);
  for (uint32_t y = 0; y < image.height; y++)
    for (uint32_t x = 0; x < length; x++) {
      const auto at = [&](int step) {
        return image.color(uint32_t(std::clamp(int(x) + first + step, 0, int(image.width) - 1)), y);
      };
      const Color value = (at(0) + at(1)) * (13.0 / 24) - (at(-1) + at(2)) * (1.0 / 24);
      result.set_color(size_t(x) * result.width + y, min(max(value, min(at(0), at(1))), max(at(0), at(1))));
    }
  return result;
}

Image half_a_pixel_on(const Image& image, int first, uint32_t width, uint32_t height) {
  if (image.empty()) return {};
  return between_and_transposed(between_and_transposed(image, first, width), first, height);
}

}  // namespace

// The denoiser takes noise that neighbours share for detail. So it gets the cells of a film that splats, which share
// none.
Image develop_denoised(const Film& film, const AovLayers& layers, const Denoiser& denoiser) {
  if (!film.splats() || film.sums.empty()) return denoiser.denoise(develop(film), layers);
  const Image cells = means_of_cells(film);
  const AovLayers guides{half_a_pixel_on(layers.albedo, 0, cells.width, cells.height),
                         half_a_pixel_on(layers.normal, 0, cells.width, cells.height)};
  return half_a_pixel_on(denoiser.denoise(cells, guides), -1, film.width, film.height);
}

}  // namespace raykiln
