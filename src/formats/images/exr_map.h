#pragma once

#include <string_view>

#include "core/image.h"

namespace raykiln {

// An OpenEXR file as a lat-long map in our primaries. Throws BadValue, or that library's exceptions.
Image decode_exr_map(std::string_view bytes);

}  // namespace raykiln
