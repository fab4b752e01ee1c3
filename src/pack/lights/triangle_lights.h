// Emitting triangles as lights.
#pragma once

#include "pack/lights/light_tree.h"
#include "pack/shapes/mesh_groups.h"

namespace raykiln {

// Adds a light for each triangle of the meshes in the world, and a group for each instance or very large mesh. Every
// triangle of such a mesh gets an entry in triangle_lights, which is still empty for a light of its own.
void add_triangle_lights(const Scene& scene, const std::vector<MeshGroup>& groups, std::vector<LocalLight>& lights,
                         PackedWorld& packed);

uint32_t& triangle_light_entry(PackedWorld& packed, uint32_t primitive);

}  // namespace raykiln
