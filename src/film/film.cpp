#include "film/film.h"

#include <algorithm>

#include "core/threads.h"
#include "film/caught_shadows.h"
#include "film/splats.h"

namespace raykiln {
namespace {

uint64_t saturating_sum(uint64_t a, uint64_t b) { return a + b < a ? UINT64_MAX : a + b; }

uint64_t rescale(uint64_t sum, double factor) {
  const double scaled = double(sum) * factor;
  return scaled < 0x1p64 ? uint64_t(scaled) : UINT64_MAX;
}

}  // namespace

bool Film::has_samples() const {
  return std::any_of(samples.begin(), samples.end(), [](uint32_t count) { return count > 0; });
}

Film blank_film(const Settings& settings) {
  Film film{settings.width, settings.height,
            uint32_t(FILM_CHANNELS_WITH(settings.output.needs_alpha(), settings.has_catchers, settings.splats()))};
  film.seed = settings.seed;
  film.samples.resize(film.tiling().tile_count());
  return film;
}

void add_sums(Film& film, size_t first_pixel, std::span<const uint64_t> sums, double unit) {
  if (film.sums.empty()) {
    film.sums.resize(film.sum_count());
    film.unit = unit;
  }
  uint64_t* totals = film.sums.data() + first_pixel * film.channels;
  // Units differ only where another release chose the scale of a saved film.
  const double factor = unit / film.unit;
  if (factor == 1)
    for (size_t i = 0; i < sums.size(); i++) totals[i] = saturating_sum(totals[i], sums[i]);
  else
    for (size_t i = 0; i < sums.size(); i++)
      totals[i] = saturating_sum(totals[i], film.holds_light(i % film.channels) ? rescale(sums[i], factor) : sums[i]);
}

SampleCounts count_samples(const Film& film) {
  SampleCounts counts;
  double pixels = 0, paths = 0;
  for (uint32_t tile = 0; tile < film.samples.size(); tile++) {
    const uint32_t samples = film.samples[tile];
    if (samples == 0) continue;
    counts.fewest = pixels == 0 ? samples : std::min(counts.fewest, samples);
    counts.most = std::max(counts.most, samples);
    pixels += film.tiling().pixels_in(tile);
    paths += double(samples) * film.tiling().pixels_in(tile);
  }
  counts.mean = pixels > 0 ? paths / pixels : 0;
  return counts;
}

Image develop(const Film& film) {
  if (film.splats()) return develop_splats(film);
  Image image(film.width, film.height, std::min(film.channels, 4U));
  if (film.sums.empty()) return image;
  parallel_for(film.height, 64, [&](size_t top, size_t bottom) {
    for (size_t y = top; y < bottom; y++)
      for (uint32_t x = 0; x < film.width; x++) {
        const uint32_t samples = std::max(film.samples[film.tiling().tile_of(x, y)], 1u);
        for (size_t channel = 0, pixel = y * film.width + x; channel < image.channels; channel++)
          image.values[pixel * image.channels + channel] =
              float(double(film.sums[pixel * film.channels + channel]) * (channel < 3 ? film.unit : 1) / samples);
      }
  });
  if (film.has_catchers()) add_caught_shadows(film, image);
  return image;
}

}  // namespace raykiln
