// Voxel objects over lanes: hits, and the surface, colour and light at a hit.
//
// A hit's primitive and instance are the sheet and place of the face, so a ray that leaves it carries them on as it
// would a triangle's. Its u and v are the palette entries of the face's voxel and of the cell on the other side.
#include "geometry/octree.cl"
#include "geometry/ray.cl"
#include "math/gather.cl"

typedef struct {
  const __global VoxelObjectRecord* objects;
  const __global uint* pool;
  const __global VoxelSpanRecord* spans;
  uint count;
} Voxels;

// Replaces the hit wherever a face is nearer. A shadow ray is blocked if that face's sheet is not its light's.
INLINE void trace_voxels(Voxels voxels, Ray ray, Hit* hit, Mask lanes) {
  const Vec3 o = ray.origin, d = ray.direction;
  FOR_EACH_LANE(lane, lanes) {
    const OctreeRay single = {(float3)(float_at(o.x, lane), float_at(o.y, lane), float_at(o.z, lane)),
                              (float3)(float_at(d.x, lane), float_at(d.y, lane), float_at(d.z, lane)),
                              float_at(hit->distance, lane), uint_at(ray.leaves, lane),
                              uint_at(ray.leaves_instance, lane)};
    const OctreeHit found = octree_closest(voxels.objects, voxels.pool, voxels.count, single);
    if (found.sheet == NO_INDEX) continue;
    set_float(&hit->distance, lane, found.t);
    set_uint(&hit->primitive, lane, found.sheet);
    set_uint(&hit->instance, lane, found.place);
    set_float(&hit->u, lane, (float)found.entry);
    set_float(&hit->v, lane, (float)found.beside);
  }
}

typedef struct {
  Vec3 position;
  Vec3 normal;      // out of the voxel
  Float magnitude;  // of the largest number that went into the position, along the normal
  Uint material;
  Uint color;  // sRGB, with red in the low byte
} VoxelSurface;

// `position` is where the ray's distance puts the hit.
INLINE VoxelSurface voxel_surface(Voxels voxels, Hit hit, Vec3 position, Mask lanes) {
  const Uint sheet = index_where(lanes, hit.primitive), object = VOXEL_SHEET_OBJECT(sheet);
  const Uint side = VOXEL_SHEET_SIDE(sheet);
  const Row row = gather_row(voxels.objects->to_cells, object * (uint)(sizeof *voxels.objects / 16) + (side >> 1));
  const Float cell_width = inverse_root(length_squared(row.xyz)), plane = to_float(VOXEL_SHEET_PLANE(sheet));
  const Vec3 axis = scale(row.xyz, cell_width);

  const Uint paint =
      GATHER_UINT(voxels.objects, object, palette) + VOXEL_PAINT_WORDS * index_where(lanes, truncate(hit.u));
  return (VoxelSurface){add_scaled(position, axis, (plane - row.w - dot3(row.xyz, position)) * cell_width),
                        choose(has_flag(side, 1u), negate(axis), axis), (plane + absolute(row.w)) * cell_width,
                        gather_uint(voxels.pool, paint + 1u), gather_uint(voxels.pool, paint) & 0xffffffu};
}

// The light that the face is part of, or NO_INDEX.
INLINE uint voxel_light(Voxels voxels, uint sheet, uint place) {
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
