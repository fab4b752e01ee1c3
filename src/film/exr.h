#pragma once

#include <string>

#include "film/guides.h"
#include "scene/settings.h"

namespace raykiln {

// 32 bits a value under ZIP compression, so that nothing is lost. Alpha is premultiplied, as OpenEXR has it.
// Empty guides give no layers.
std::string encode_exr(const Image& image, const Guides& guides = {}, const std::vector<Aov>& layers = {});

}  // namespace raykiln
