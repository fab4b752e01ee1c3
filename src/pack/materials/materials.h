#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// The materials, in the scene's order, and the textures and the albedo table that they need.
void pack_materials(const Scene& scene, PackedWorld& packed);

}  // namespace raykiln
