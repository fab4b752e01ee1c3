// One image file of any format that is read, as a texture.
#pragma once

#include <string_view>

#include "scene/material.h"

namespace raykiln {

struct ImageSize {
  uint64_t width = 0, height = 0;

  uint64_t texels() const { return width * height; }
};

// What the header promises. Zero by zero where the file is no image.
ImageSize image_size(std::string_view file);

// Radiance, OpenEXR and PFM files give precise texels, and so does an opaque 16-bit PNG where that is asked for. Throws
// for a file that cannot be read, and the exception says why.
Texture decode_texture(std::string_view file, bool keeps_16_bits);

}  // namespace raykiln
