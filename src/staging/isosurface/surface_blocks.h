#pragma once

#include "staging/isosurface/isosurface.h"

namespace raykiln {

// The cells of a block, which reach to the first samples of the next ones, as far as they are within the region's box.
Box block_box(Cell first, const GridRegion& region);

// The first cells of all blocks that the surface or its caps may pass through. It reads no sample.
std::vector<Cell> surface_blocks(const VolumeGrid& grid, IsoLevel level, const GridRegion& region);

// Whether a block may hold any of the surface, if its samples and those round it are within this range.
bool may_hold_surface(Cell first, double low, double high, IsoLevel level, const GridRegion& region);

}  // namespace raykiln
