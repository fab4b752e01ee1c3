// Linear RGB with sRGB primaries, and the sRGB transfer curve.
#pragma once

#include "core/vector.h"

namespace raykiln {

using Color = Vec3;

inline double srgb_to_linear(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

inline double linear_to_srgb(double value) {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

}  // namespace raykiln
