// Directions in proportion to the brightness of a lat-long map, constant within each cell of a grid.
// As in OpenEXR, the map's top is +Y, its middle +Z, and +X is a quarter of the way across.
#include "math/distributions/steps.cl"
#include "math/distributions/target.cl"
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

INLINE Uint start_of_row(LatLong map, Uint row) { return row * (map.columns + 1) + (map.rows + 1); }

// 1 - cos of the angle from the top, at the upper edge of a row.
INLINE Float drop_at(LatLong map, Uint row) { return 2.0f * square(unit_circle(to_float(row) * (0.25f / map.rows)).y); }

INLINE Float cell_pdf(LatLong map, CdfCell row, CdfCell column) {
  const Float height = drop_at(map, row.index + 1u) - drop_at(map, row.index);
  return divide(row.width * column.width * (map.columns * (0.5f / PI)), height);
}

INLINE Target target_in_cell(LatLong map, CdfCell row, CdfCell column, Vec2 u) {
  const Float drop = lerp(drop_at(map, row.index), drop_at(map, row.index + 1u), reuse(u.x, row.start, row.width));
  const Float sine = safe_root(drop * (2.0f - drop));
  const Vec2 around =
      unit_circle((to_float(column.index) + reuse(u.y, column.start, column.width)) / (float)map.columns);
  return (Target){vec3(sine * around.y, 1.0f - drop, -sine * around.x), INFINITY, cell_pdf(map, row, column)};
}

INLINE Target sample_lat_long(LatLong map, Vec2 u) {
  const CdfCell row = find_cell(map.cdf, 0, map.rows, u.x);
  return target_in_cell(map, row, find_cell(map.cdf, start_of_row(map, row.index), map.columns, u.y), u);
}

typedef struct {
  Uint first_column, end_column, first_row, end_row;
} MapWindow;

// Moves `u` into the cells from `first` up to `end`, and returns their share.
INLINE Float narrow_to_cells(const __global float* cdf, Uint first, Uint end, Float* u) {
  const Float start = gather_float(cdf, first), stop = gather_float(cdf, end);
  *u = minimum(lerp(start, stop, *u), stop * BELOW_ONE);
  return stop - start;
}

INLINE Target sample_lat_long_within(LatLong map, MapWindow window, Vec2 u) {
  Float share = narrow_to_cells(map.cdf, window.first_row, window.end_row, &u.x);
  const CdfCell row = find_cell(map.cdf, 0, map.rows, u.x);
  const Uint first = start_of_row(map, row.index);
  share *= narrow_to_cells(map.cdf, first + window.first_column, first + window.end_column, &u.y);
  Target target = target_in_cell(map, row, find_cell(map.cdf, first, map.columns, u.y), u);
  target.pdf = divide(target.pdf, share);
  return target;
}

INLINE Uint cell_index(Float position, uint count) {
  return min_uint(truncate(saturate(position) * (float)count), count - 1);
}

INLINE Float lat_long_pdf(LatLong map, Vec2 position) {
  const CdfCell row = cdf_cell(map.cdf, 0, cell_index(position.y, map.rows));
  return cell_pdf(map, row, cdf_cell(map.cdf, start_of_row(map, row.index), cell_index(position.x, map.columns)));
}
