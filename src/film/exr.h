#pragma once

#include <string>

#include "film/picture_notes.h"
#include "scene/settings.h"

namespace raykiln {

// 32 bits a value under ZIP compression, so that nothing is lost. Alpha is premultiplied, as OpenEXR has it.
// The `wanted` layers are added, unless there are none.
std::string encode_exr(const Image& image, const PictureNotes& notes = {}, const std::vector<Aov>& wanted = {});

// Whether it is an EXR of this size, and has its last row.
bool is_whole_exr(const std::string& file, uint32_t width, uint32_t height);

}  // namespace raykiln
