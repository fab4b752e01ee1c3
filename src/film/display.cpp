#include "film/display.h"

#include <array>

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

// Rounds to sRGB bytes without a power for each. Its cells are so narrow that at most one step falls within any.
class SrgbEncoder {
 public:
  SrgbEncoder() {
    for (size_t byte = 0; byte < 256; byte++) steps_[byte] = srgb_to_linear((double(byte) + 0.5) / 255);
    for (size_t cell = 0; cell <= cells; cell++) first_bytes_[cell] = to_byte(linear_to_srgb(double(cell) / cells));
  }

  uint8_t operator()(double value) const {
    value = std::min(1.0, std::max(0.0, value));
    const uint8_t byte = first_bytes_[int(value * cells)];
    return byte + (value >= steps_[byte] ? 1 : 0);
  }

 private:
  static constexpr size_t cells = 4096;
  std::array<double, 256> steps_{};  // where each byte ends
  std::array<uint8_t, cells + 1> first_bytes_{};
};

}  // namespace

Color tone_map(Color color, ToneMap curve) {
  return min(curve == ToneMap::neutral ? neutral(color) : color, Color::all(1));
}

std::vector<uint8_t> display_bytes(const Image& image, const OutputSettings& settings, uint32_t channels) {
  static const SrgbEncoder to_srgb_byte;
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
      for (int channel = 0; channel < 3; channel++) bytes[channels * pixel + channel] = to_srgb_byte(color[channel]);
    }
  });
  return bytes;
}

}  // namespace raykiln
