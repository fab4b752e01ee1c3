#pragma once

#include "core/color.h"

namespace raykiln {

// The chance to survive one collision, in a medium of which a thick slab has this colour. It inverts van de Hulst's
// reflectance = (1 - s)(1 - 0.139 s) / (1 + 1.17 s), where s² = (1 - albedo) / (1 - g albedo).
inline Color slab_albedo(Color reflectance, double anisotropy) {
  Color albedo;
  for (int channel = 0; channel < 3; channel++) {
    const double lost = 1 - reflectance[channel], middle = 1.139 + 1.17 * reflectance[channel];
    const double s = std::min(1.0, 2 * lost / (middle + std::sqrt(square(middle) - 4 * 0.139 * lost)));
    albedo[channel] = (1 - square(s)) / (1 - anisotropy * square(s));
  }
  return albedo;
}

}  // namespace raykiln
