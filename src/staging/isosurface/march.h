// The part of an isosurface within one block of its grid.
#pragma once

#include "staging/isosurface/isosurface.h"

namespace raykiln {

// The coordinates of the cubes' corners along each axis, in cells. The first and the last are there twice, and count
// once as outside. The cubes between those twins are flat, and their triangles are the caps.
using MarchingLattice = std::array<std::vector<double>, 3>;
constexpr int marching_lattice_bits = 19;

struct SurfacePiece {
  Mesh mesh;
  // For each vertex that another block may have too, a number that it has in both. Otherwise 0.
  std::vector<uint64_t> seam_keys;
};

SurfacePiece march_block(const VolumeGrid& grid, IsoLevel level, const GridRegion& region,
                         const MarchingLattice& lattice, Cell first);

}  // namespace raykiln
