// The structure in which rays find the primitives that are not tested in all lanes at once.
#pragma once

#include "pack/pack.h"
#include "pack/shapes/mesh_groups.h"

namespace raykiln {

// A BVH, or the plan of a grid, or both: a grid for the balls can stand beside a BVH for the rest. Without a
// structure, a plain list of the triangles.
void pack_structure(const Scene& scene, const std::vector<MeshGroup>& groups, bool use_structure,
                    const Settings& settings, PackTarget target, KeptTree* kept, PackedWorld& packed);

}  // namespace raykiln
