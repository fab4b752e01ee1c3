// Geomview's OFF. assimp misreads its colours, and refuses its larger polygons.
#pragma once

#include "formats/file_head.h"
#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

bool looks_like_off(const FileHead& head);

Scene read_off(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
