// MagicaVoxel files.
#pragma once

#include <filesystem>

#include "core/error.h"
#include "scene/voxels.h"

namespace raykiln {

// Everything that is visible in the first frame, merged into one model. Z is up, and a voxel is one unit wide.
VoxelAsset read_vox_asset(const std::filesystem::path& path, const MessageSink& warn);

}  // namespace raykiln
