// Which reader a file needs.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "core/error.h"
#include "formats/model.h"
#include "formats/particles/open.h"
#include "formats/read_context.h"

namespace raykiln {

enum class FileKind { scene, mesh, particles, voxels };

// A JSON scene has no reader here, and PLY has both.
struct FileFormat {
  std::string_view name;
  std::unique_ptr<Model> (*open_model)(const std::filesystem::path&, const Playback&, const ReadContext&);
  std::optional<ParticleFormat> particles;
  FileKind model_kind = FileKind::mesh;
};

// Separated by commas.
std::string format_names();

// Throws BadValue.
const FileFormat& format_named(std::string_view name);

// By the file's extension, or else its first bytes. Null where neither tells.
const FileFormat* detect_format(const std::filesystem::path& path);

// As detect_format, unless `chosen` is given. Throws an input error where the format is unknown.
const FileFormat& format_of(const std::filesystem::path& path, const FileFormat* chosen);

FileKind kind_of(const std::filesystem::path& path, const FileFormat* chosen);

// The `type` of the objects that place such a file.
std::string_view object_type_of(FileKind kind);

// Whether `name` is a pattern that matches JSON scenes.
bool is_scene_pattern(const std::filesystem::path& name, const FileFormat* chosen);

}  // namespace raykiln
