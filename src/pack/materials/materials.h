#pragma once

#include "pack/packed_scene.h"
#include "scene/scene.h"

namespace raykiln {

// The materials, in the scene's order, and the textures and the albedo table that they need.
void pack_materials(const Scene& scene, PackedScene& packed);

}  // namespace raykiln
