// Colours for numbers and for categories.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/color.h"

namespace raykiln {

// As a ParticleSet holds it: 0xBBGGRR.
using Srgb = uint32_t;

constexpr Srgb srgb_from_hex(uint32_t rrggbb) { return (rrggbb & 0xff) << 16 | (rrggbb & 0xff00) | rrggbb >> 16; }

// From channels between 0 and 1. NaN counts as 0.
inline Srgb srgb_from_channels(Vec3 channels) {
  const auto byte = [](double value) { return value > 0 ? uint32_t(std::min(value * 255 + 0.5, 255.0)) : 0; };
  return byte(channels.x) | byte(channels.y) << 8 | byte(channels.z) << 16;
}

Srgb srgb_from_linear(Color color);

Color linear_from_srgb(Srgb color);

// Colours that are told apart easily, the first ones most so. Types mostly count from 1, and 0 is grey.
Srgb category_color(uint64_t index);

class Colormap {
 public:
  // A name that ends in _r runs backward. Throws BadValue.
  explicit Colormap(std::string_view name);

  // From 0 to 1, beyond which the ends hold. NaN is grey.
  Srgb operator()(double place) const {
    if (std::isnan(place)) return srgb_from_hex(0x808080);
    return table_[size_t(std::clamp(place * double(table_.size()), 0.0, double(table_.size() - 1)))];
  }

 private:
  std::array<Srgb, 256> table_{};
};

}  // namespace raykiln
