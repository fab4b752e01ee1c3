#include "film/display.h"

#include "core/threads.h"

namespace raykiln {
namespace {

// Khronos PBR Neutral: takes off a dielectric's 4 % reflection, leaves colours alone up to a knee, and from there
// compresses the peak and fades to white.
Color neutral(Color color) {
  constexpr double reflection = 0.04, knee = 0.8 - reflection, desaturation = 0.15;
  const double least = min_component(color);
  color = color - Color::all(least < 2 * reflection ? least - square(least) / (4 * reflection) : reflection);
  const double peak = max_component(color);
  if (peak <= knee) return color;
  const double new_peak = 1 - square(1 - knee) / (peak + 1 - 2 * knee);
  const double kept = 1 / (desaturation * (peak - new_peak) + 1);
  return color * (kept * new_peak / peak) + Color::all((1 - kept) * new_peak);
}

uint8_t to_byte(double value) { return uint8_t(std::lround(255 * std::clamp(value, 0.0, 1.0))); }

}  // namespace

Color tone_map(Color color, ToneMap curve) {
  return min(curve == ToneMap::neutral ? neutral(color) : color, Color::all(1));
}

std::vector<uint8_t> display_bytes(const Image& image, const OutputSettings& settings, uint32_t channels) {
  std::vector<uint8_t> bytes(image.pixel_count() * channels);
  const double gain = std::exp2(settings.exposure);
  const Color backdrop = settings.backdrop.value_or(Color{});
  parallel_for(image.pixel_count(), 1 << 16, [&](size_t begin, size_t end) {
    for (size_t pixel = begin; pixel < end; pixel++) {
      const double alpha = image.alpha(pixel);
      Color color = alpha > 0 ? tone_map(image.color(pixel) * (gain / alpha), settings.tone_map) : Color{};
      if (channels == 4)
        bytes[4 * pixel + 3] = to_byte(alpha);
      else
        color = color * alpha + backdrop * (1 - alpha);
      for (int channel = 0; channel < 3; channel++)
        bytes[channels * pixel + channel] = to_byte(linear_to_srgb(color[channel]));
    }
  });
  return bytes;
}

}  // namespace raykiln
