#pragma once

#include <filesystem>

#include "core/image.h"

namespace raykiln {

// An image as linear RGB. One of whole numbers is taken for sRGB. Texels that are negative or not finite become 0.
Image read_environment_map(const std::filesystem::path& path);

}  // namespace raykiln
