// The names behind the ids of kernels/path/aov.cl, which go by the order of packing.
#pragma once

#include "pack/shapes/mesh_groups.h"
#include "scene/id_names.h"

namespace raykiln {

// Of all but meshes and voxels, once pack_geometry has put them in their order.
IdNames names_of_shapes(const Scene& scene);

void add_names_of_models(const Scene& scene, const std::vector<MeshGroup>& groups, IdNames& names);

}  // namespace raykiln
