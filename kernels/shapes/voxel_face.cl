// The surface, colour and light at a hit on a voxel's face.
//
// A hit's primitive and instance are the sheet and place of the face, so a ray that leaves it carries them on as it
// would a triangle's. Its u and v are the palette entries of the face's voxel and of the cell on the other side.
#include "math/gather.cl"
#include "shapes/pages.cl"
#include "shapes/ray.cl"
#include "shared/octree_records.h"

typedef struct {
  const __global VoxelObjectRecord* objects;
  const __global uint *pool, *paints;
  const __global VoxelSpanRecord* spans;
  uint count;
  Paging paging;
} Voxels;

typedef struct {
  Vec3 position;
  Vec3 normal;      // out of the voxel
  Float magnitude;  // of the largest number that went into the position, along the normal
  Uint material;
  Uint color;  // sRGB, with red in the low byte
} VoxelSurface;

// The address of the voxel's entry in its palette.
INLINE Uint voxel_paint(Voxels voxels, Hit hit, Mask lanes) {
  const Uint object = VOXEL_SHEET_OBJECT(index_where(lanes, hit.primitive));
  return GATHER_UINT(voxels.objects, object, palette) + VOXEL_PAINT_WORDS * index_where(lanes, truncate(hit.u));
}

// One of the rows that map the world to the cells of the sheet's object.
INLINE Row voxel_row(Voxels voxels, Uint sheet, Uint axis) {
  return gather_row(voxels.objects->to_cells, VOXEL_SHEET_OBJECT(sheet) * (uint)(sizeof *voxels.objects / 16) + axis);
}

// `position` is where the ray's distance puts the hit.
INLINE VoxelSurface voxel_surface(Voxels voxels, Hit hit, Vec3 position, Mask lanes) {
  const Uint sheet = index_where(lanes, hit.primitive), side = VOXEL_SHEET_SIDE(sheet);
  const Row row = voxel_row(voxels, sheet, side >> 1);
  const Float cell_width = inverse_root(length_squared(row.xyz)), plane = to_float(VOXEL_SHEET_PLANE(sheet));
  const Vec3 axis = scale(row.xyz, cell_width);

  const Uint paint = voxel_paint(voxels, hit, lanes);
  return (VoxelSurface){add_scaled(position, axis, (plane - row.w - dot3(row.xyz, position)) * cell_width),
                        choose(has_flag(side, 1u), negate(axis), axis), (plane + absolute(row.w)) * cell_width,
                        gather_uint(voxels.paints, paint + 1u), gather_uint(voxels.paints, paint) & 0xffffffu};
}

// The light that the face is part of, or NO_INDEX.
INLINE uint voxel_face_light(Voxels voxels, uint sheet, uint place) {
  const __global VoxelObjectRecord* object = voxels.objects + VOXEL_SHEET_OBJECT(sheet);
  sheet = VOXEL_SHEET(0u, VOXEL_SHEET_SIDE(sheet), VOXEL_SHEET_PLANE(sheet));
  for (uint first = object->first_span, end = first + object->span_count; first < end;) {
    const uint middle = first + (end - first) / 2;
    const VoxelSpanRecord span = voxels.spans[middle];
    if (span.sheet == sheet && span.first_place <= place && place <= span.last_place) return span.light;
    if (span.sheet != sheet ? span.sheet < sheet : span.last_place < place)
      first = middle + 1;
    else
      end = middle;
  }
  return NO_INDEX;
}
