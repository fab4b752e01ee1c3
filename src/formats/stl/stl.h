// STL, ASCII and binary.
#pragma once

#include <filesystem>

#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

Scene read_stl(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
