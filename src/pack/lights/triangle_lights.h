// Emitting triangles as lights.
#pragma once

#include "pack/lights/light_tree.h"
#include "pack/shapes/mesh_groups.h"

namespace raykiln {

// Adds those of the meshes in the world, and gives every triangle of such a mesh an empty entry in triangle_lights.
void add_triangle_lights(const Scene& scene, const std::vector<MeshGroup>& groups, std::vector<LocalLight>& lights,
                         PackedScene& packed);

uint32_t& triangle_light_entry(PackedScene& packed, uint32_t primitive);

}  // namespace raykiln
