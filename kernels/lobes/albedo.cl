// Looks up the table that shared/material_records.h describes.
#include "math/gather.cl"
#include "shared/material_records.h"

// How far across the table a view lies, from 0 to 1. pack/materials/albedo_table.cpp has the inverse.
INLINE Float albedo_column(Float cosine, Float roughness) {
  const Float s = root(saturate(cosine)), knee = 2.0f * maximum(roughness, 1.0f / ALBEDO_CELLS);
  return s * lerp(1.0f, divide(1.0f + knee, s + knee), ALBEDO_GRAZING_SHARE);
}

INLINE Float tabulated_albedo(const __global float4* table, Uint layer, Float cosine, Float roughness) {
  const uint cells = ALBEDO_CELLS;
  const Float x = albedo_column(cosine, roughness) * (float)cells, y = saturate(roughness) * (float)cells;
  const Uint column = min_uint(truncate(x), cells - 1), row = min_uint(truncate(y), cells - 1);
  const Row corners = gather_row(table, (layer * cells + row) * cells + column);
  const Float across = x - to_float(column);
  return lerp(lerp(corners.xyz.x, corners.xyz.y, across), lerp(corners.xyz.z, corners.w, across), y - to_float(row));
}

// Each direction loses light as if the other were smooth, near enough.
INLINE Float finish_albedo(const __global float4* table, Uint layer, Float cosine, Float roughness, Float across) {
  const Float albedo = tabulated_albedo(table, layer, cosine, roughness);
  if (!HAS_ANISOTROPY || !any_lane(across != roughness)) return albedo;
  return across != roughness ? root(albedo * tabulated_albedo(table, layer, cosine, across)) : albedo;
}
