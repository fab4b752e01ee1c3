// Which reader a file needs.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "core/error.h"
#include "formats/file_head.h"
#include "formats/model.h"
#include "formats/particles/trajectory.h"
#include "formats/read_context.h"
#include "formats/volumes/volume_file.h"

namespace raykiln {

enum class FileKind { scene, mesh, particles, voxels, volume };

struct Document;
struct SceneChanges;

// A line of the registry in file_format.cpp. It has the reader of what its files hold; PLY has two.
struct FileFormat {
  std::string_view name, alias;  // for --format
  std::string_view extensions;   // in lower case, between blanks
  bool (*recognises)(const FileHead&) = nullptr;
  Document (*read_scene)(const std::filesystem::path&, const SceneChanges&, const ReadContext&) = nullptr;
  std::unique_ptr<Model> (*open_model)(const std::filesystem::path&, const Playback&, const ReadContext&) = nullptr;
  std::unique_ptr<Trajectory> (*open_particles)(const std::filesystem::path&, MessageSink) = nullptr;
  std::unique_ptr<VolumeFile> (*open_volume)(const std::filesystem::path&, const ReadContext&) = nullptr;
  FileKind model_kind = FileKind::mesh;
  bool (*holds_particles)(const std::filesystem::path&) = nullptr;  // chooses between two readers
  bool defines_up_axis = false;                                     // otherwise up is only a convention
  bool outranks_extensions = false;                                 // its files often bear others' extensions
  bool needs_topology = false;                                      // it has positions, but no names
};

// Separated by commas.
std::string format_names();

// Throws BadValue.
const FileFormat& format_named(std::string_view name);

// By the file's extension, or else its first bytes. Null where neither tells, or the format is one that is not read.
// A pipe or a missing file whose name does not tell is taken for a JSON scene.
const FileFormat* detect_format(const std::filesystem::path& path);

// As detect_format, unless `chosen` is given. Throws an input error in place of null, which names the format if it can.
const FileFormat& format_of(const std::filesystem::path& path, const FileFormat* chosen);

FileKind kind_of(const std::filesystem::path& path, const FileFormat* chosen);

// The first frame of a file of grids, for the media of scene files. Throws input errors.
VolumeFrame read_volume(const std::filesystem::path& path, const ReadContext& context);

// The `type` of the objects that place such a file.
std::string_view object_type_of(FileKind kind);

// Whether `name` is a pattern that matches whole scenes.
bool is_scene_pattern(const std::filesystem::path& name, const FileFormat* chosen);

}  // namespace raykiln
