// STL, ASCII and binary.
#pragma once

#include <filesystem>

#include "formats/file_head.h"
#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

bool looks_like_stl(const FileHead& head);

Scene read_stl(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
