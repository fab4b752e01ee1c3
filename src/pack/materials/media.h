// Gives each solid a medium, by which paths know what they are in.
#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// Returns the medium of each material, or 0; it is empty where no material needs one.
// Solids may get copies of their materials, and grow a little.
std::vector<uint32_t> pack_media(Scene& scene, PackedWorld& packed);

}  // namespace raykiln
