// Apart from the other targets, because voxels and particles each have a type named Cell.
#pragma once

#include <filesystem>

namespace raykiln {

void read_voxels_quietly(const std::filesystem::path& path);

}  // namespace raykiln
