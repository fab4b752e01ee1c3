#pragma once

#include "pack/lights/light_tree.h"
#include "scene/scene.h"

namespace raykiln {

// Adds a light for each particle of the sets that emit, or one group for them all if they are many.
void add_particle_lights(const Scene& scene, std::vector<LocalLight>& lights, PackedWorld& packed);

// Where the kernels look up which light, or which of the group's emitters, a particle is.
uint32_t& particle_light_entry(PackedWorld& packed, uint32_t primitive);

}  // namespace raykiln
