// Small kernels whose answers the host knows.
#include "path/finish.cl"
#include "shared/record_fields.h"

// For each listed field, its record's size and its own offset.
__kernel void report_layout(__global uint* out) {
#define REPORT(Record, field) \
  *out++ = sizeof(Record);    \
  *out++ = (uint)((__global char*)&((__global Record*)start)->field - (__global char*)start);
  __global uint* const start = out;
  RECORD_FIELDS(REPORT)
}

// Every work-item adds `value` to one sum, so that carries race with each other.
__kernel void add_together(__global uint* sum, ulong value) { atomic_add_64(sum, value); }

// Counts the points of one pixel's sequence in each cell of a square grid.
__kernel void count_sobol_points(__global uint* cells, uint side) {
  const Sampler sampler = {pixel_key(7, 1), (uint)get_global_id(0) * LANES + LANE_INDEX};
  const Vec2 point = sample_2d(sampler, 1, DIMENSION_SCATTER);
  const Uint cell = truncate(point.y * (float)side) * side + truncate(point.x * (float)side);
  FOR_EACH_LANE(lane, ALL_LANES) atomic_inc(cells + uint_at(cell, lane));
}
