// What a Shape statement describes, in its own space.
#pragma once

#include <variant>

#include "formats/imported/patch.h"
#include "formats/pbrt/reading.h"

namespace raykiln::pbrt {

struct PlyLink {
  const std::filesystem::path* file;
};

// A mesh without triangles stands for a shape that is left out.
using Geometry = std::variant<Mesh, PlyLink, SpherePart, DiscPart, TubePart, Patch>;

Geometry read_geometry(Reading& reading, const Statement& shape);

// Where the reader itself needs the triangles of a PLY file.
void load_linked_mesh(const Reading& reading, Geometry& geometry);

// The area over which pbrt 4 spreads a light's `power`. It gives all of that to each face of a mesh, and measures
// other shapes before their transform.
double area_per_light(Reading& reading, const Statement& shape, Geometry& geometry);

}  // namespace raykiln::pbrt
