#pragma once

#include <filesystem>

#include "core/image.h"

namespace raykiln {

// A Radiance .hdr or an OpenEXR file, as a lat-long map in RGB. Texels that are negative or not finite become 0.
Image read_environment_map(const std::filesystem::path& path);

}  // namespace raykiln
