#pragma once

#include <filesystem>

#include "core/image.h"

namespace raykiln {

// The RGB or the luminance of an OpenEXR file. Throws BadValue, or that library's exceptions.
Image read_exr_map(const std::filesystem::path& path);

}  // namespace raykiln
