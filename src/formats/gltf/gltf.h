// glTF 2.0, as JSON or GLB: the default scene, at rest or animated.
#pragma once

#include <filesystem>
#include <memory>

#include "core/error.h"
#include "formats/file_head.h"
#include "formats/model.h"
#include "formats/read_context.h"

namespace raykiln {

bool looks_like_gltf(const FileHead& head);

std::unique_ptr<Model> open_gltf(const std::filesystem::path& path, const Playback& playback,
                                 const ReadContext& context);

// For a file that has been converted to `content`. Its links and messages are those of `path`.
std::unique_ptr<Model> open_as_gltf(const std::filesystem::path& path, std::string content, UpAxis up,
                                    const Playback& playback, const ReadContext& context);

}  // namespace raykiln
