#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// Spheres, quads and general shapes. Also puts the scene's spheres and quads into the order of their records, and drops
// quads without area. Beside a structure only a few quads stay listed, and the others become meshes.
void pack_geometry(Scene& scene, double view_radius, bool use_structure, PackedWorld& packed);

}  // namespace raykiln
