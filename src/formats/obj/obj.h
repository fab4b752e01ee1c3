// Wavefront OBJ with its MTL material libraries.
#pragma once

#include <filesystem>

#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

Scene read_obj(const std::filesystem::path& path, const ReadContext& context);

}  // namespace raykiln
