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

bool looks_like_mrc(const FileHead& head);
std::unique_ptr<VolumeFile> open_mrc(const std::filesystem::path& path, const ReadContext& context);

inline bool looks_like_nanovdb(const FileHead& head) { return head.bytes.starts_with("NanoVDB"); }
VolumeFrame read_nanovdb(const std::filesystem::path& path, const ReadContext& context);

bool looks_like_nifti(const FileHead& head);
std::unique_ptr<VolumeFile> open_nifti(const std::filesystem::path& path, const ReadContext& context);

bool looks_like_nrrd(const FileHead& head);
std::unique_ptr<VolumeFile> open_nrrd(const std::filesystem::path& path, const ReadContext& context);

bool looks_like_openvdb(const FileHead& head);
VolumeFrame read_openvdb(const std::filesystem::path& path, const ReadContext& context);

bool looks_like_vasp_grid(const FileHead& head);
VolumeFrame read_vasp_grid(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
