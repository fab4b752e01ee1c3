// Which reader a file needs.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/error.h"
#include "scene/scene.h"

namespace raykiln {

struct FileFormat {
  std::string_view name;
  Scene (*read_model)(const std::filesystem::path&, const MessageSink& warn);  // null for a JSON scene
};

// Throws BadValue.
const FileFormat& format_named(std::string_view name);

// By the file's extension, or else its first bytes. Null where neither tells.
const FileFormat* detect_format(const std::filesystem::path& path);

// As detect_format, unless `chosen` is given. Throws an input error where the format is unknown.
const FileFormat& format_of(const std::filesystem::path& path, const FileFormat* chosen);

}  // namespace raykiln
