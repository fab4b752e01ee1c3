// The formats that hold linear light in floating point: Radiance, OpenEXR and PFM.
#pragma once

#include <array>
#include <string_view>

#include "core/image.h"

namespace raykiln {

struct FloatImageFormat {
  // Both throw for a file that is damaged or too large, and the exception says why.
  std::array<uint32_t, 2> (*size)(std::string_view bytes);
  Image (*decode)(std::string_view bytes);
};

// Null for a file of any other format.
const FloatImageFormat* float_image_format(std::string_view bytes);

}  // namespace raykiln
