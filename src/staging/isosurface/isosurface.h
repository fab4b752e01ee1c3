// The surface round the part of a grid that is beyond a level.
#pragma once

#include "scene/mesh.h"
#include "staging/isosurface/region.h"

namespace raykiln {

constexpr size_t most_isosurface_triangles = 50'000'000;

struct IsoLevel {
  double value = 0;
  bool encloses_less = false;  // otherwise the greater values are inside
  // If it is not 0, the mesh has colours, and its caps show the values: dark at the level, and white this far beyond.
  double section_span = 0;

  // Positive inside.
  double excess(double sample) const { return encloses_less ? value - sample : sample - value; }
};

// In the grid's cells. It is closed, with flat caps where the region ends, which have vertices of their own for the
// sake of their normals. A coarse grid is refined. Throws BadValue past the limit.
Mesh isosurface(const VolumeGrid& grid, IsoLevel level, const GridRegion& region,
                size_t most_triangles = most_isosurface_triangles);

}  // namespace raykiln
