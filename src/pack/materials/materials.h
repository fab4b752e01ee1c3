#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// The materials, in the scene's order, and the textures and the albedo table that they need. `media` is what
// pack_media returned; materials that were added since have no medium.
void pack_materials(const Scene& scene, const std::vector<uint32_t>& media, PackedWorld& packed);

}  // namespace raykiln
