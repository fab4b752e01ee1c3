#pragma once

#include <string>

#include "film/aov_layers.h"
#include "scene/settings.h"

namespace raykiln {

// 32 bits a value under ZIP compression, so that nothing is lost. Alpha is premultiplied, as OpenEXR has it.
// The `wanted` layers are added, unless there are none.
std::string encode_exr(const Image& image, const AovLayers& layers = {}, const std::vector<Aov>& wanted = {});

}  // namespace raykiln
