#pragma once

#include <filesystem>

#include "core/image.h"

namespace raykiln {

// An image as linear RGB. `is_srgb` matters only to integer formats. Texels that are negative or not finite become 0.
Image read_environment_map(const std::filesystem::path& path, bool is_srgb = true);

}  // namespace raykiln
