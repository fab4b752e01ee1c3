// Directions in proportion to the brightness of a lat-long map, constant within each cell of a grid.
// As in OpenEXR, the map's top is +Y, its middle +Z, and +X is a quarter of the way across.
#include "math/distributions/target.cl"
#include "math/gather.cl"
#include "math/sampler.cl"

typedef struct {
  // The rows' distribution, then that within each row. Each runs from 0 to 1 and has one entry more than it has cells.
  const __global float* cdf;
  uint columns, rows;
} LatLong;

// In [0, 1] each way, from the top left.
INLINE Vec2 lat_long_position(Vec3 direction) {
  const Float sine = root(square(direction.x) + square(direction.z));
  return (Vec2){turns_of(-direction.z, direction.x), 2.0f * turns_of(direction.y, sine)};
}

typedef struct {
  Uint index;
  Float start, width;
} CdfCell;

INLINE CdfCell cdf_cell(const __global float* cdf, Uint first, Uint index) {
  const Float start = gather_float(cdf, first + index);
  return (CdfCell){index, start, gather_float(cdf, first + index + 1u) - start};
}

// The last cell that starts at or before u. Every lane takes the same number of steps.
INLINE CdfCell find_cell(const __global float* cdf, Uint first, uint count, Float u) {
  Uint index = 0;
  for (; count > 1; count -= count / 2) {
    const Uint middle = index + count / 2;
    index = gather_float(cdf, first + middle) <= u ? middle : index;
  }
  return cdf_cell(cdf, first, index);
}

INLINE Uint start_of_row(LatLong map, Uint row) { return row * (map.columns + 1) + (map.rows + 1); }

// 1 - cos of the angle from the top, at the upper edge of a row.
INLINE Float drop_at(LatLong map, Uint row) { return 2.0f * square(unit_circle(to_float(row) * (0.25f / map.rows)).y); }

INLINE Float cell_pdf(LatLong map, CdfCell row, CdfCell column) {
  const Float height = drop_at(map, row.index + 1u) - drop_at(map, row.index);
  return divide(row.width * column.width * (map.columns * (0.5f / PI)), height);
}

INLINE Target sample_lat_long(LatLong map, Vec2 u) {
  const CdfCell row = find_cell(map.cdf, 0, map.rows, u.x);
  const CdfCell column = find_cell(map.cdf, start_of_row(map, row.index), map.columns, u.y);
  const Float drop = lerp(drop_at(map, row.index), drop_at(map, row.index + 1u), reuse(u.x, row.start, row.width));
  const Float sine = safe_root(drop * (2.0f - drop));
  const Vec2 around =
      unit_circle((to_float(column.index) + reuse(u.y, column.start, column.width)) / (float)map.columns);
  return (Target){vec3(sine * around.y, 1.0f - drop, -sine * around.x), INFINITY, cell_pdf(map, row, column)};
}

INLINE Uint cell_index(Float position, uint count) {
  return min_uint(truncate(saturate(position) * (float)count), count - 1);
}

INLINE Float lat_long_pdf(LatLong map, Vec2 position) {
  const CdfCell row = cdf_cell(map.cdf, 0, cell_index(position.y, map.rows));
  return cell_pdf(map, row, cdf_cell(map.cdf, start_of_row(map, row.index), cell_index(position.x, map.columns)));
}
