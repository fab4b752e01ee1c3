// From linear radiance to the bytes that a screen shows.
#pragma once

#include <vector>

#include "core/image.h"
#include "scene/settings.h"

namespace raykiln {

// Gives linear values in [0, 1].
Color tone_map(Color color, ToneMap curve);

// sRGB after exposure and tone mapping. With four channels, the last is straight alpha; with three, the picture is
// laid over the backdrop, which neither exposure nor the curve touches.
std::vector<uint8_t> display_bytes(const Image& image, const OutputSettings& settings, uint32_t channels);
// The same in 16 bits.
std::vector<uint16_t> display_words(const Image& image, const OutputSettings& settings, uint32_t channels);

}  // namespace raykiln
