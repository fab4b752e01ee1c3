// The participating media that fill solids, the sides of other surfaces, and the space outside.
#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// Gives the surfaces of filled solids the lobes by which light gets in.
void open_filled_solids(std::vector<Material>& materials);

// Adds one of the scene's media to a record. Of a gridded one, only its number.
void fill_medium(const Scene& scene, std::optional<uint32_t> medium, MediumRecord& record);

// After the solids. Adds the fog, and the media that materials and the camera state, and completes `media`.
void add_other_media(const Scene& scene, std::vector<uint32_t>& media, PackedWorld& packed);

// After the lights.
void unseal_lit_media(PackedWorld& packed);

}  // namespace raykiln
