#pragma once

#include "pack/shapes/mesh_groups.h"

namespace raykiln {

// The records of shared/mesh_records.h. The materials must be packed already.
void pack_meshes(const std::vector<MeshGroup>& groups, const std::vector<Material>& materials, PackedWorld& packed);

}  // namespace raykiln
