#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// Gives the general shapes their records, in the order of for_each_general_shape. May add materials.
void pack_general_shapes(Scene& scene, PackedWorld& packed);

}  // namespace raykiln
