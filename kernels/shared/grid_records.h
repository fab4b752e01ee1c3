// Uniform grids as the device sees them. docs/internals/ray-structures.md has the reasons.
//
// A scene has a few grids, its levels, and each primitive lies in one of them. The cells of all levels are numbered in
// one sequence, a block of 4x4x4 at a time. Cell c holds grid_items[grid_cells[c]] up to grid_items[grid_cells[c + 1]].
// A block's entry in grid_clearances is 0 if it holds anything, or else says that all nearer blocks are empty too.
// Where the scene has grid_balls, they are a copy of each item's ball.
#pragma once

#include "shared/record.h"

BEGIN_RECORDS

enum GridFormat {
  GRID_BLOCK_SIDE = 4,
  GRID_BLOCK_CELLS = 64,
  GRID_MOST_CLEARANCE = 16,  // in blocks
  GRID_LEFT_OUT = 255,       // the level of a primitive that no ray can hit
  GRID_ITEM_PADDING = 16,    // so many items can be loaded from wherever a cell starts
};

// A level's items index the scene's balls, or its grid_triangles.
enum GridKind { GRID_BALLS, GRID_TRIANGLES };

RECORD(GridLevel) {
  Triple corner;
  float margin;  // by which primitives are widened, for the rounding errors of traversal
  Triple cells_per_unit;
  uint kind;
  Triple cell_size;
  uint first_cell;
  uint cells[3];  // along each axis
  uint padding;
  uint strides[3];   // from a cell's number to that of the same cell in the next block
  uint first_index;  // of its kind, where the build numbers both kinds in one sequence
};
RECORD_SIZE(GridLevel, 80);

// The shape of the radix sort.
enum SortFormat {
  SORT_MOST_RUN_BITS = 11,  // of a digit, where a work-item sorts a run by itself
  SORT_TILE_BITS = 4,       // and where a work-group sorts a tile
  SORT_GROUP_SIZE = 256,
  SORT_KEYS_PER_ITEM = 8,
  SORT_TILE_SIZE = SORT_GROUP_SIZE * SORT_KEYS_PER_ITEM,
};

END_RECORDS
