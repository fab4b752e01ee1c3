// Where a cell of a grid is stored.
#include "math/inline.cl"
#include "shared/grid_records.h"

INLINE float3 grid_vector(Triple t) { return (float3)(t.x, t.y, t.z); }
INLINE int3 grid_last_cell(const GridLevel* level) {
  return (int3)(level->cells[0], level->cells[1], level->cells[2]) - 1;
}

// What a coordinate adds to a cell's number.
INLINE uint grid_axis_offset(uint coordinate, uint axis, uint stride) {
  return coordinate / GRID_BLOCK_SIDE * stride + (coordinate % GRID_BLOCK_SIDE << 2 * axis);
}

// From the number of the level's first cell.
INLINE uint grid_cell_offset(const GridLevel* level, uint x, uint y, uint z) {
  return grid_axis_offset(x, 0, GRID_BLOCK_CELLS) + grid_axis_offset(y, 1, level->strides[1]) +
         grid_axis_offset(z, 2, level->strides[2]);
}

// The cell of a point that is given in cells from the corner, or the nearest cell.
INLINE int3 grid_cell_at(const GridLevel* level, float3 point) {
  const float3 last = convert_float3(grid_last_cell(level));
  point = point > 0.0f ? point : (float3)0.0f;
  return convert_int3(point < last ? point : last);
}
