#pragma once

#include <array>
#include <string_view>

#include "core/image.h"

namespace raykiln {

// Radiance RGBE or XYZE, flat or run-length coded, as radiance in our primaries. Throws BadValue.
// stb_image reads this format too, but makes up the pixels of a file that is cut short.
Image decode_radiance_hdr(std::string_view bytes);

// The width and the height that the header gives. Throws BadValue.
std::array<uint32_t, 2> radiance_hdr_size(std::string_view bytes);

// Throws BadValue for a map that is empty, or larger than 16384x8192.
void check_map_size(int64_t width, int64_t height);

}  // namespace raykiln
