// The media that have grids, and the fog.
#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// After the media of the solids and the lights.
void pack_volumes(const Scene& scene, PackedWorld& packed);

// Gives the fog a box unless it has one. Returns a box that holds it and the camera, if either is in a medium.
Box bound_fog(Scene& scene, Vec3 camera);

}  // namespace raykiln
