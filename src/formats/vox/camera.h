// The camera slots of a .vox file.
#pragma once

#include <optional>

#include "formats/vox/chunk.h"
#include "scene/scene.h"

namespace raykiln::vox {

// Empty for a slot in which no view was saved, and for a panorama.
std::optional<Camera> read_camera(Chunk& chunk);

}  // namespace raykiln::vox
