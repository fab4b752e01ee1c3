// Looks up the table that shared/material_records.h describes.
#include "math/gather.cl"
#include "shared/material_records.h"

INLINE Float ggx_albedo(const __global float4* table, Uint layer, Float cosine, Float roughness) {
  const uint cells = ALBEDO_CELLS;
  const Float x = root(saturate(cosine)) * (float)cells, y = saturate(roughness) * (float)cells;
  const Uint column = min_uint(truncate(x), cells - 1), row = min_uint(truncate(y), cells - 1);
  const Row corners = gather_row(table, (layer * cells + row) * cells + column);
  const Float across = x - to_float(column);
  return lerp(lerp(corners.xyz.x, corners.xyz.y, across), lerp(corners.xyz.z, corners.w, across), y - to_float(row));
}
