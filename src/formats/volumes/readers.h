// The readers of grids, and how their files are recognised. All throw input errors.
#pragma once

#include <filesystem>
#include <memory>

#include "formats/file_head.h"
#include "formats/read_context.h"
#include "formats/volumes/volume_file.h"

namespace raykiln {

bool looks_like_cube(const FileHead& head);
VolumeFrame read_cube(const std::filesystem::path& path, const ReadContext& context);

bool looks_like_mitsuba_volume(const FileHead& head);
VolumeFrame read_mitsuba_volume(const std::filesystem::path& path, const ReadContext& context);

bool looks_like_vasp_grid(const FileHead& head);
VolumeFrame read_vasp_grid(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
