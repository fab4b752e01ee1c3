// From the colour spaces that images declare to ours, which is linear with the primaries and the white of sRGB.
#pragma once

#include <array>

#include "core/image.h"
#include "core/transform.h"

namespace raykiln {

// CIE x and y of red, green, blue and white.
using Primaries = std::array<double, 8>;

constexpr Primaries srgb_primaries{0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329};
constexpr Primaries xyz_primaries{1, 0, 0, 1, 0, 0, 1.0 / 3, 1.0 / 3};

// White stays white, except that XYZ names colours absolutely. Primaries that span no colours, such as the zeros that
// Photoshop writes, are taken for ours.
Transform to_srgb_from(const Primaries& primaries);

void transform_colors(Image& image, const Transform& transform);

}  // namespace raykiln
