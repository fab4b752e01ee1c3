#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "scene/material.h"

namespace raykiln {

// The width and the height that the header gives; zeros if it is damaged.
std::array<uint32_t, 2> webp_size(std::string_view file);

// Empty if the file is damaged.
Texture decode_webp(std::string_view file);

}  // namespace raykiln
