// The steps of building a grid (Ivson et al. 2009), but for the prefix sum and the sort between them.
#include "build/run.cl"
#include "math/float3.cl"
#include "shared/geometry_records.h"
#include "trace/grid_cell.cl"

// The cells that a primitive overlaps: the number of the first, and a byte each for how many there are along x, y and z
// and for the level.
typedef uint2 CellBox;

typedef struct {
  float3 lower, upper;
} Extent;

INLINE Extent ball_extent(float4 ball) { return (Extent){ball.xyz - fabs(ball.w), ball.xyz + fabs(ball.w)}; }

// Tighter than the sphere round it.
INLINE Extent stick_extent(StickRecord stick) {
  const float3 center = grid_vector(stick.center), axis = grid_vector(stick.axis), squares = axis * axis;
  const float3 reach =
      fabs(axis) * stick.extent + sqrt(squares.yzx + squares.zxy) * (stick.radius + fabs(stick.taper) * stick.extent);
  return (Extent){center - reach, center + reach};
}

INLINE Extent triangle_extent(const __global float4* rows) {
  const float4 x = rows[0], y = rows[1], z = rows[2];
  const float3 a = (float3)(x.x, y.x, z.x), b = (float3)(x.y, y.y, z.y), c = (float3)(x.z, y.z, z.z);
  return (Extent){least_of(a, least_of(b, c)), most_of(a, most_of(b, c))};
}

// For the primitives of one kind. Without `has_choices`, they all lie in `first_level`. From `first_stick` on, the
// rows of balls only bound the `sticks`.
__kernel void count_cells(RUN_PARAMETERS, const __global GridLevel* restrict levels, uint first_index, uint first_level,
                          uint has_choices, const __global uchar* restrict choices,
                          const __global float4* restrict rows, uint first_stick,
                          const __global StickRecord* restrict sticks, __global CellBox* restrict boxes,
                          __global uint* restrict counts) {
  const Run run = THIS_RUN;
  for (uint i = run.begin; i < run.end; i++) {
    const uint choice = has_choices ? choices[i] : 0, index = first_index + i;
    if (choice == GRID_LEFT_OUT) {
      boxes[index] = 0, counts[index] = 0;
      continue;
    }
    const GridLevel level = levels[first_level + choice];
    const Extent extent = level.kind != GRID_BALLS ? triangle_extent(rows + 3 * (size_t)i)
                          : i < first_stick        ? ball_extent(rows[i])
                                                   : stick_extent(sticks[i - first_stick]);
    const float3 corner = grid_vector(level.corner), scale = grid_vector(level.cells_per_unit);
    const int3 first = grid_cell_at(&level, (extent.lower - corner - level.margin) * scale);
    const int3 size = grid_cell_at(&level, (extent.upper - corner + level.margin) * scale) - first + 1;
    boxes[index] = (CellBox)(level.first_cell + grid_cell_offset(&level, first.x, first.y, first.z),
                             size.x | size.y << 8 | size.z << 16 | (first_level + choice) << 24);
    counts[index] = size.x * size.y * size.z;
  }
}

// `starts` is the prefix sum of the counts. A pair's cell follows from its offset in its primitive's box.
__kernel void write_pairs(RUN_PARAMETERS, const __global GridLevel* restrict levels, uint primitives,
                          const __global CellBox* restrict boxes, const __global uint* restrict starts,
                          __global uint* restrict cells, __global uint* restrict items) {
  const Run run = THIS_RUN;
  if (run.begin == run.end) return;
  uint primitive = count_below(starts, primitives, run.begin + 1) - 1;
  for (uint pair = run.begin; pair < run.end; primitive++) {
    const CellBox box = boxes[primitive];
    const GridLevel level = levels[box.y >> 24];
    const uint width = box.y & 255, height = box.y >> 8 & 255, end = min(starts[primitive + 1], run.end);
    const uint offset = pair - starts[primitive], block = box.x & -GRID_BLOCK_CELLS;
    const uint first_x = box.x & 3, first_y = box.x >> 2 & 3, first_z = box.x >> 4 & 3;
    uint x = 0, y = 0, z = 0;
    if (offset > 0) x = offset % width, y = offset / width % height, z = offset / width / height;
    for (; pair < end; pair++) {
      cells[pair] = block + grid_cell_offset(&level, first_x + x, first_y + y, first_z + z);
      items[pair] = primitive - level.first_index;
      // By masks, since a processor could not predict where a row ends.
      x = (x + 1) & -(x + 1 < width);
      y += x == 0;
      z += y == height;
      y &= -(y < height);
    }
  }
}

// Where each cell begins among the sorted pairs.
__kernel void find_ranges(RUN_PARAMETERS, uint pairs, const __global uint* restrict cells,
                          __global uint* restrict starts) {
  const Run run = THIS_RUN;
  if (run.begin == run.end) return;
  uint pair = count_below(cells, pairs, run.begin);
  for (uint cell = run.begin; cell < run.end; cell++) {
    while (pair < pairs && cells[pair] < cell) pair++;
    starts[cell] = pair;
  }
}

// Balls have the first cells, so theirs are the first items.
__kernel void copy_balls(RUN_PARAMETERS, const __global uint* restrict items, const __global float4* restrict balls,
                         __global float4* restrict copies) {
  const Run run = THIS_RUN;
  for (uint i = run.begin; i < run.end; i++) copies[i] = balls[items[i]];
}

__kernel void mark_blocks(RUN_PARAMETERS, const __global uint* restrict starts, __global uchar* restrict clearances) {
  const Run run = THIS_RUN;
  for (uint block = run.begin; block < run.end; block++)
    clearances[block] =
        starts[block * GRID_BLOCK_CELLS] == starts[(block + 1) * GRID_BLOCK_CELLS] ? GRID_MOST_CLEARANCE : 0;
}

// After one pass along each axis, a clearance is the distance to the nearest block with items, in the maximum norm.
__kernel void spread_clearances(RUN_PARAMETERS, const __global GridLevel* restrict levels, uint level_count, uint axis,
                                const __global uchar* restrict before, __global uchar* restrict after) {
  const Run run = THIS_RUN;
  uint level = 0;
  for (uint block = run.begin; block < run.end; block++) {
    while (level + 1 < level_count && levels[level + 1].first_cell <= block * GRID_BLOCK_CELLS) level++;
    const uint stride = levels[level].strides[axis] / GRID_BLOCK_CELLS;
    const uint blocks = (levels[level].cells[axis] + GRID_BLOCK_SIDE - 1) / GRID_BLOCK_SIDE;
    const uint place = (block - levels[level].first_cell / GRID_BLOCK_CELLS) / stride % blocks;
    uint clearance = before[block];
    for (uint distance = 1; distance < clearance; distance++) {
      if (distance <= place) clearance = min(clearance, max(distance, (uint)before[block - distance * stride]));
      if (place + distance < blocks) clearance = min(clearance, max(distance, (uint)before[block + distance * stride]));
    }
    after[block] = (uchar)clearance;
  }
}
