// Wavefront OBJ with its MTL material libraries.
#pragma once

#include <filesystem>

#include "core/error.h"
#include "scene/scene.h"

namespace raykiln {

Scene read_obj(const std::filesystem::path& path, const MessageSink& warn);

}  // namespace raykiln
