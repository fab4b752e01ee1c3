// A grid as a sparse tree of bricks.
#pragma once

#include "pack/packed_world.h"
#include "pack/volumes/brick_pages.h"

namespace raykiln {

struct BrickTree {
  VolumeGridRecord record;  // without its transform
  Cell origin;              // the grid's cell that is the tree's first
};

// Adds the nodes and bricks of a grid that is not all zero.
BrickTree build_brick_tree(const VolumeGrid& grid, BrickPages& pages, PackedWorld& packed);

}  // namespace raykiln
