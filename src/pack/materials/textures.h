#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// The materials' records must be packed already.
void pack_textures(const Scene& scene, PackedWorld& packed);

// After that, adds a use that belongs to no material, and returns its index among the records.
uint32_t pack_lone_texture(const Scene& scene, const TextureUse& use, PackedWorld& packed);

}  // namespace raykiln
