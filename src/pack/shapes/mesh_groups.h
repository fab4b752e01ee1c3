// Decides which meshes are instanced and which are copied into the world, and numbers their triangles.
#pragma once

#include "pack/packed_world.h"
#include "scene/scene.h"

namespace raykiln {

// One stored copy of a mesh, and where it appears.
struct MeshGroup {
  Mesh mesh;
  std::vector<Instance> placements;                // each names its material
  bool in_world = false;                           // the mesh has been transformed to its one placement
  bool has_cutouts = false, is_one_sided = false;  // under any of its materials
  uint32_t first_primitive = 0, first_part = 0;
};

// Takes the meshes and instances out of the scene.
std::vector<MeshGroup> group_meshes(Scene& scene, bool can_instance, PackedWorld& packed);

}  // namespace raykiln
