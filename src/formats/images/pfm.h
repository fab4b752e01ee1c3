#pragma once

#include <array>
#include <string_view>

#include "core/image.h"

namespace raykiln {

bool is_pfm(std::string_view bytes);

// The width and the height that the header gives. Throws BadValue.
std::array<uint32_t, 2> pfm_size(std::string_view bytes);

// A portable float map, in colour or grey and in either byte order. Throws BadValue.
Image decode_pfm(std::string_view bytes);

}  // namespace raykiln
