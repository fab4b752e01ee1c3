// Texture coordinates that follow from positions in the world.
#pragma once

#include "scene/mesh.h"

namespace raykiln::pbrt {

struct Projection {
  // The cylinder of pbrt 3 takes the height of a direction, and that of pbrt 4 the height of the point.
  enum class Kind { planar, spherical, cylindrical, cylindrical_v3 };

  Kind kind = Kind::planar;
  Transform from_world;

  bool operator==(const Projection&) const = default;
};

// Fills the mesh's second set of UVs.
void project_uvs(Mesh& mesh, const Transform& to_world, const Projection& projection);

// The UVs that pbrt gives each triangle of a mesh that has none.
void add_default_uvs(Mesh& mesh);

}  // namespace raykiln::pbrt
