#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// Fills `balls` with the ordinary spheres and then the particles, which it takes out of the scene's sets.
// Needs the spheres packed, and the sets' origins at zero.
void pack_particles(Scene& scene, PackedWorld& packed);

}  // namespace raykiln
