#include "film/display.h"

#include <array>

#include "core/threads.h"
#include "core/transform.h"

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

// Troy Sobotka's AgX: the primaries are drawn in toward white, and each channel follows one S-shaped curve over 16.5
// stops. So bright colours fade to white, and keep their hue on the way.
Color agx(Color color) {
  static constexpr Transform inset{
      {0.8424791, 0.0423282, 0.0423757}, {0.0784336, 0.8784686, 0.0784336}, {0.0792237, 0.0791661, 0.8791430}, {}};
  static const Transform outset = inverse(inset);
  constexpr double stops_below = 10, stops_above = 6.5, slope = 2, toe_power = 3, shoulder_power = 3.25,
                   display_gamma = 2.2;
  // Each half leaves middle grey at that slope, and bends so as to rise by 0.5 over its span.
  const auto half = [](double stops, double span, double power) {
    const double rise = slope * std::min(stops, span) / (stops_below + stops_above),
                 whole = slope * span / (stops_below + stops_above);
    return rise / std::pow(1 + std::pow(rise, power) * (std::pow(0.5, -power) - std::pow(whole, -power)), 1 / power);
  };
  color = inset.vector(color);
  for (int channel = 0; channel < 3; channel++) {
    const double stops = std::log2(std::max(color[channel], 1e-10) / 0.18);
    color[channel] =
        0.5 + (stops > 0 ? half(stops, stops_above, shoulder_power) : -half(-stops, stops_below, toe_power));
  }
  color = max(outset.vector(color), Color{});
  return {std::pow(color.x, display_gamma), std::pow(color.y, display_gamma), std::pow(color.z, display_gamma)};
}

template <class Value>
Value rounded(double share) {
  return Value(std::lround(std::numeric_limits<Value>::max() * std::clamp(share, 0.0, 1.0)));
}

// Rounds to sRGB bytes without a power for each. Its cells are so narrow that at most one step falls within any.
class SrgbEncoder {
 public:
  SrgbEncoder() {
    for (size_t byte = 0; byte < 256; byte++) steps_[byte] = srgb_to_linear((double(byte) + 0.5) / 255);
    for (size_t cell = 0; cell <= cells; cell++)
      first_bytes_[cell] = rounded<uint8_t>(linear_to_srgb(double(cell) / cells));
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

template <class Value, class Encode>
std::vector<Value> display_values(const Image& image, const OutputSettings& settings, uint32_t channels,
                                  const Encode& encode) {
  std::vector<Value> values(image.pixel_count() * channels);
  const double gain = std::exp2(settings.exposure);
  const Color backdrop = settings.backdrop.value_or(Color{});
  parallel_for(image.pixel_count(), 1 << 16, [&](size_t begin, size_t end) {
    for (size_t pixel = begin; pixel < end; pixel++) {
      const double alpha = image.alpha(pixel);
      Color color = alpha > 0 ? tone_map(image.color(pixel) * (gain / alpha), settings.tone_map) : Color{};
      if (channels == 4)
        values[4 * pixel + 3] = rounded<Value>(alpha);
      else
        color = color * alpha + backdrop * (1 - alpha);
      for (int channel = 0; channel < 3; channel++) values[channels * pixel + channel] = encode(color[channel]);
    }
  });
  return values;
}

}  // namespace

Color tone_map(Color color, ToneMap curve) {
  return min(curve == ToneMap::neutral ? neutral(color) : curve == ToneMap::agx ? agx(color) : color, Color::all(1));
}

std::vector<uint8_t> display_bytes(const Image& image, const OutputSettings& settings, uint32_t channels) {
  static const SrgbEncoder to_srgb_byte;
  return display_values<uint8_t>(image, settings, channels, to_srgb_byte);
}

std::vector<uint16_t> display_words(const Image& image, const OutputSettings& settings, uint32_t channels) {
  return display_values<uint16_t>(image, settings, channels,
                                  [](double value) { return rounded<uint16_t>(linear_to_srgb(std::max(value, 0.0))); });
}

}  // namespace raykiln
