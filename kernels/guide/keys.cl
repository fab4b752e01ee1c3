// Which cell of the guide a point of a surface belongs to.
#include "math/cells.cl"
#include "shared/guide_records.h"

// One of 27 codes. The factor keeps walls that face along an axis, or halfway between two, away from a border.
INLINE Uint facing_code(Vec3 normal) {
  return truncate(1.3f * normal.x + 1.5f) + 3u * truncate(1.3f * normal.y + 1.5f) +
         9u * truncate(1.3f * normal.z + 1.5f);
}

// Cells are a power of two wide. Their odd offset keeps floors and walls at round coordinates away from a border.
INLINE Uint guide_key(__constant ViewScale* sizes, Vec3 position, Uint facing, uint level) {
  const Uint exponent = (as_Uint(length_at(sizes, distance_from_eye(sizes, position)) * M_SQRT2_F) >> 23) + level;
  const CellPlace cell = cell_holding(add_scaled(splat(0.371f), position, as_Float((254u - exponent) << 23)));
  return hash_cell(cell, (exponent << 5 | facing) * GUIDE_LEVELS + level) & (GUIDE_KEYS - 1u);
}
