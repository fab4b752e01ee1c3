// Wavefront OBJ with its MTL material libraries.
#pragma once

#include <filesystem>

#include "formats/file_head.h"
#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

bool looks_like_obj(const FileHead& head);

Scene read_obj(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
