// The structure in which rays find the primitives that are not tested in all lanes at once.
#pragma once

#include "accel/mesh_groups.h"
#include "accel/pack.h"

namespace raykiln {

bool wants_bvh(const Scene& scene, Accel accel, PackTarget target);

// A BVH over the meshes and the ordinary spheres, or without one, a plain list of the triangles.
void pack_structure(const std::vector<MeshGroup>& groups, bool use_bvh, PackTarget target, PackedScene& packed);

}  // namespace raykiln
