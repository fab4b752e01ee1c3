// A ray's way through the cells of a voxel object.
//
// The walk's state is an integer cell. Each step leaves a free box through exactly one face and never goes back on any
// axis, so rounding can only choose between the cells round an edge: it cannot skip a wall, or loop.
#include "math/float3.cl"
#include "shared/octree_records.h"

typedef struct {
  float3 origin, direction;  // in the world
  float t_max;
  uint from_sheet, from_place;  // the face that it starts on; any other primitive is ignored
} OctreeRay;

// The ray among the cells, where t keeps its meaning because the direction is not normalised.
typedef struct {
  float3 origin, direction, reciprocal;
  int3 backward;  // -1 on the axes that it runs down
  int3 cell;
  int3 crossed;  // -1 on the axis across which it came into the cell
  float t, t_end;
} OctreeWalk;

// -1 on the first axis on which v has this value.
INLINE int3 octree_axis_of(float3 v, float value) {
  const int3 equal = v == (float3)value;
  return equal & ~(int3)(0, equal.x, equal.x | equal.y);
}

INLINE int octree_component(int3 v, int3 axis) { return (v.x & axis.x) | (v.y & axis.y) | (v.z & axis.z); }
INLINE int3 octree_clamp(int3 v, int3 lower, int3 upper) {
  v = v > lower ? v : lower;
  return v < upper ? v : upper;
}

INLINE float3 octree_to_cells(const __global VoxelObjectRecord* object, float3 v, float w) {
  const float4 x = object->to_cells[0], y = object->to_cells[1], z = object->to_cells[2];
  return (float3)(x.x * v.x + x.y * v.y + x.z * v.z + x.w * w, y.x * v.x + y.y * v.y + y.z * v.z + y.w * w,
                  z.x * v.x + z.y * v.y + z.z * v.z + z.w * w);
}

// A ray that leaves a face starts in the cell on that side of it, wherever rounding has put its origin.
INLINE void octree_start_on_face(OctreeWalk* walk, uint sheet, uint place) {
  const uint axis = VOXEL_SHEET_SIDE(sheet) / 2;
  const int plane = VOXEL_SHEET_PLANE(sheet), u = place & 0xffffu, v = place >> 16;
  const int3 corner = axis == 0 ? (int3)(plane, u, v) : axis == 1 ? (int3)(v, plane, u) : (int3)(u, v, plane);
  walk->cell = corner + (walk->backward & ((int3)(0, 1, 2) == (int3)axis));
  const float3 lower = convert_float3(walk->cell), upper = lower + 1.0f;
  walk->origin = walk->origin < lower ? lower : walk->origin > upper ? upper : walk->origin;
}

// False if the ray misses the object's box, or has a NaN, an infinity or no direction.
INLINE bool octree_begin(OctreeWalk* walk, const __global VoxelObjectRecord* object, uint index, const OctreeRay* ray) {
  walk->origin = octree_to_cells(object, ray->origin, 1.0f);
  walk->direction = octree_to_cells(object, ray->direction, 0.0f);
  walk->backward = walk->direction < 0.0f;
  const float3 reach = fabs(walk->origin), slope = fabs(walk->direction);
  const float pace = slope.x + slope.y + slope.z;
  // From farther away, a position's rounding error would not fit an int.
  if (!(reach.x + reach.y + reach.z < 0x1p48f && pace > 0x1p-60f && pace < 0x1p60f)) return false;
  const float3 least = pace * 0x1p-60f, steep = slope > least ? slope : least;
  walk->reciprocal = 1.0f / (walk->backward ? -steep : steep);

  const int3 size = (int3)(object->size[0], object->size[1], object->size[2]);
  const bool on_face = IS_VOXEL_SHEET(ray->from_sheet) && VOXEL_SHEET_OBJECT(ray->from_sheet) == index;
  if (on_face) octree_start_on_face(walk, ray->from_sheet, ray->from_place);
  const float t_exit = least_component((convert_float3(size & ~walk->backward) - walk->origin) * walk->reciprocal);
  walk->t_end = t_exit < ray->t_max ? t_exit : ray->t_max;
  walk->t = 0.0f;
  walk->crossed = 0;
  if (on_face) return octree_component((walk->cell < 0) | (walk->cell >= size), -1) == 0;

  const float3 entries = (convert_float3(size & walk->backward) - walk->origin) * walk->reciprocal;
  const float t_enter = -least_component(-entries);
  if (t_enter > 0.0f) walk->t = t_enter, walk->crossed = octree_axis_of(entries, t_enter);
  if (!(walk->t < walk->t_end)) return false;
  // A point on a plane belongs to the cell that the ray moves into.
  const float3 point = walk->origin + walk->direction * walk->t;
  const int3 whole = convert_int3(point), cell = whole + (walk->backward & (convert_float3(whole) == point));
  walk->cell = walk->crossed ? (size - 1) & walk->backward : octree_clamp(cell, 0, size - 1);
  return true;
}

// Mirrors the walk on the axes that it runs down, so that steps need not tell the two directions apart. Cells there are
// then complemented, which is exact, and keeps aligned cubes aligned.
INLINE void octree_mirror(OctreeWalk* walk) {
  walk->origin = walk->backward ? -walk->origin : walk->origin;
  walk->direction = fabs(walk->direction);
  walk->reciprocal = fabs(walk->reciprocal);
  walk->cell ^= walk->backward;
}

// Moves a mirrored walk beyond the aligned box that has these widths less one. Returns the cell's bits that changed.
INLINE uint octree_step(OctreeWalk* walk, int3 spans) {
  const int3 first = walk->cell, last = first | spans;
  const float3 exits = (convert_float3(last + 1) - walk->origin) * walk->reciprocal;
  walk->t = least_component(exits);
  walk->crossed = octree_axis_of(exits, walk->t);
  const int3 reached = convert_int3(walk->origin + walk->direction * walk->t) + walk->backward;
  walk->cell = walk->crossed ? last + 1 : octree_clamp(reached, first, last);
  return octree_component(first ^ walk->cell, -1);
}
