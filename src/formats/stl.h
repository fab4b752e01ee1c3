// STL, ASCII and binary.
#pragma once

#include <filesystem>

#include "core/error.h"
#include "scene/scene.h"

namespace raykiln {

Scene read_stl(const std::filesystem::path& path, const MessageSink& warn);

}  // namespace raykiln
