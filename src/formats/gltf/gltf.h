// glTF 2.0, as JSON or GLB: the default scene in its rest pose.
#pragma once

#include <filesystem>

#include "core/error.h"
#include "scene/scene.h"

namespace raykiln {

Scene read_gltf(const std::filesystem::path& path, const MessageSink& warn);

}  // namespace raykiln
