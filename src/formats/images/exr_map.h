#pragma once

#include <array>
#include <string_view>

#include "core/image.h"

namespace raykiln {

// An OpenEXR file as a lat-long map in our primaries. Throws BadValue, or that library's exceptions.
Image decode_exr_map(std::string_view bytes);

// The width and the height of what it displays. Throws likewise.
std::array<uint32_t, 2> exr_size(std::string_view bytes);

}  // namespace raykiln
