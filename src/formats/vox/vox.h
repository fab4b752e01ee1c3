// MagicaVoxel files.
#pragma once

#include <filesystem>

#include "formats/file_head.h"
#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

bool looks_like_vox(const FileHead& head);

// Everything that is visible in the first frame, merged into one model. Z is up, and a voxel is one unit wide.
Scene read_vox(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
