// Lights without extent: points, spots and projectors.
#pragma once

#include "pack/lights/light_tree.h"
#include "scene/scene.h"

namespace raykiln {

// Needs the textures packed.
void add_point_lights(const Scene& scene, std::vector<LocalLight>& lights, PackedWorld& packed);

}  // namespace raykiln
