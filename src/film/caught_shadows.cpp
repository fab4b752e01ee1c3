#include "film/caught_shadows.h"

#include "core/threads.h"

namespace raykiln {
namespace {

struct CaughtShadow {
  Color light;
  float alpha = 0;
  float change = 0;  // of the catcher's brightness, as a share
};

CaughtShadow shadow_in(const Film& film, size_t x, size_t y) {
  const uint64_t* sums = &film.sums[(y * film.width + x) * film.channels];
  if (sums[FILM_CAUGHT] == 0) return {};
  const double samples = std::max(film.samples[film.tiling().tile_of(uint32_t(x), uint32_t(y))], 1U);
  const auto color_at = [&](size_t first) {
    return Vector3<uint64_t>{sums[first], sums[first + 1], sums[first + 2]}.as<double>();
  };
  const Color lit = color_at(FILM_CAUGHT_LIGHT), unshadowed = color_at(FILM_UNSHADOWED);
  double kept = 1;
  for (int channel = 0; channel < 3; channel++)
    if (unshadowed[channel] > 0.01 * max_component(unshadowed))
      kept = std::min(kept, lit[channel] / unshadowed[channel]);
  const Color added = max(lit - unshadowed * kept, Color{});
  const double share = double(sums[FILM_CAUGHT]) / samples;
  return {added * (film.unit / samples), float(share * (1 - kept)),
          float(share * (1 - kept + max_component(added) / std::max(max_component(lit), 1.0)))};
}

// Each value becomes the mean of those within `reach` along its row, and rows become columns.
std::vector<float> blurred_and_turned(const std::vector<float>& values, size_t width, size_t reach) {
  const size_t height = values.size() / width;
  std::vector<float> turned(values.size());
  parallel_for(height, 32, [&](size_t top, size_t bottom) {
    std::vector<double> totals(width + 1);
    for (size_t y = top; y < bottom; y++) {
      for (size_t x = 0; x < width; x++) totals[x + 1] = totals[x] + values[y * width + x];
      for (size_t x = 0; x < width; x++) {
        const size_t first = x - std::min(x, reach), end = std::min(x + reach + 1, width);
        turned[x * height + y] = float((totals[end] - totals[first]) / double(end - first));
      }
    }
  });
  return turned;
}

}  // namespace

// An object dims its floor a little at any distance, which would speckle a backdrop to the picture's edge. So a shadow
// fades out where it is faint over a whole neighbourhood.
void add_caught_shadows(const Film& film, Image& image) {
  constexpr double faintest = 0.006, faint = 0.016;
  const size_t reach = 3 + std::min(film.width, film.height) / 100;
  const auto for_each_shadow = [&](const auto& visit) {
    parallel_for(film.height, 32, [&](size_t top, size_t bottom) {
      for (size_t y = top; y < bottom; y++)
        for (size_t x = 0; x < film.width; x++) visit(y * film.width + x, shadow_in(film, x, y));
    });
  };
  std::vector<float> changes(image.pixel_count());
  for_each_shadow([&](size_t pixel, const CaughtShadow& shadow) { changes[pixel] = shadow.change; });
  changes = blurred_and_turned(blurred_and_turned(changes, film.width, reach), film.height, reach);
  for_each_shadow([&](size_t pixel, const CaughtShadow& shadow) {
    const double weight = std::clamp((changes[pixel] - faintest) / (faint - faintest), 0.0, 1.0);
    image.set_color(pixel, image.color(pixel) + shadow.light * weight);
    image.values[4 * pixel + 3] += float(shadow.alpha * weight);
  });
}

}  // namespace raykiln
