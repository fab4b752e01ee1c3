// PLY meshes, ASCII and binary of both byte orders.
#pragma once

#include <filesystem>

#include "formats/file_head.h"
#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

bool looks_like_ply(const FileHead& head);

Scene read_ply(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
