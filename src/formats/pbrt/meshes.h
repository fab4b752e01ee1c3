// The shapes of pbrt that become meshes, in their own space. Their normals are not yet of unit length.
#pragma once

#include "formats/pbrt/reading.h"

namespace raykiln::pbrt {

Mesh triangle_mesh(const Statement& shape);
Mesh bilinear_mesh(const Statement& shape);
Mesh loop_mesh(Reading& reading, const Statement& shape);
Mesh height_field(const Statement& shape);
Mesh curve_mesh(Reading& reading, const Statement& shape);

// Of a parameter that must be there.
std::vector<Vec3f> points_of(const Statement& shape, std::string_view name);

// Two triangles for each cell of a grid of vertices that lie row by row from `first`.
void add_grid_triangles(Mesh& mesh, size_t first, uint32_t columns, uint32_t rows);

}  // namespace raykiln::pbrt
