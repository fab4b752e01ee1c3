// Endless grids whose cells grow with their distance from the camera, and are found by hashing.
#include "math/sampler.cl"
#include "math/vector.cl"
#include "shared/view_scale.h"

INLINE Float distance_from_eye(__constant ViewScale* scale, Vec3 point) {
  return root(length_squared(sub(point, broadcast(scale->eye))));
}

INLINE Float length_at(__constant ViewScale* scale, Float distance) {
  return maximum(scale->at_eye + scale->per_distance * distance, scale->least);
}

typedef struct {
  Uint x, y, z;
} CellPlace;

// Coordinates wrap round, so their sign does not matter.
INLINE Uint whole_part(Float x) {
  x = minimum(maximum(x, -0x1p30f), 0x1p30f);
  const Int toward_zero = WIDE(convert_int)(x);
  return WIDE(as_uint)(toward_zero) - count_if(WIDE(convert_float)(toward_zero) > x);
}

// For a point in units of cells.
INLINE CellPlace cell_holding(Vec3 point) {
  return (CellPlace){whole_part(point.x), whole_part(point.y), whole_part(point.z)};
}

INLINE Uint hash_cell(CellPlace cell, Uint grid) {
  return hash(cell.x * 0x8da6b343u + cell.y * 0xd8163841u + cell.z * 0xcb1ab31fu + grid * 0x165667b1u);
}
