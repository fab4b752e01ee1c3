#pragma once

#include <string>

#include "core/image.h"

namespace raykiln {

// 32-bit floats under ZIP compression, so that nothing is lost. Alpha is premultiplied, as OpenEXR has it.
std::string encode_exr(const Image& image);

}  // namespace raykiln
