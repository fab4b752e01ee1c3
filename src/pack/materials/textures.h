#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// The textures of the packed materials, whose records it completes.
void pack_textures(const Scene& scene, PackedWorld& packed);

}  // namespace raykiln
