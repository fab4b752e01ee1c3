// The faces of voxels as a kind of primitive.
#include "shapes/surface_point.cl"
#include "shapes/voxel_face.cl"

INLINE Uint voxel_material(const Scene* scene, Hit hit, Mask lanes) {
  return gather_uint(scene->voxel_paints, voxel_paint(SCENE_VOXELS(scene), hit, lanes) + 1u);
}

INLINE Uint voxel_light(const Scene* scene, Hit hit, Mask lanes) {
  Uint light = NO_INDEX;
  FOR_EACH_LANE(lane, lanes) {
    set_uint(&light, lane,
             voxel_face_light(SCENE_VOXELS(scene), uint_at(hit.primitive, lane), uint_at(hit.instance, lane)));
  }
  return light;
}

INLINE void place_on_voxel(const Scene* scene, Surface* surface, Vec3 direction, Mask lanes) {
  const VoxelSurface face = voxel_surface(SCENE_VOXELS(scene), surface->hit, surface->position, lanes);
  set_point(surface, face.position, face.normal, face.magnitude, face.material, lanes);
  surface->tint = lanes ? face.color : surface->tint;
}

// How far across its cell a point is, going the way of `toward`.
INLINE Float across_cell(Row row, Vec3 position, Vec3 toward) {
  const Float cells = dot_plus(row.xyz, position, row.w) * with_sign_of(1.0f, dot3(row.xyz, toward));
  return cells - floor(cells);
}

// Each face shows the whole texture, as nearly upright as its edges allow.
INLINE Mapping voxel_mapping(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  const Uint sheet = index_where(lanes, primitive), side = VOXEL_SHEET_SIDE(sheet), axis = side >> 1;
  const Vec3 ahead = voxel_row(SCENE_VOXELS(scene), sheet, axis).xyz;
  const Row a = voxel_row(SCENE_VOXELS(scene), sheet, (axis + 1u) % 3u),
            b = voxel_row(SCENE_VOXELS(scene), sheet, (axis + 2u) % 3u);
  const Float a_rise = dot3(unit(a.xyz), scene_up(scene)), b_rise = dot3(unit(b.xyz), scene_up(scene));
  const Mask a_stands = absolute(a_rise) > absolute(b_rise);
  const Row upright = choose_row(a_stands, a, b), level = choose_row(a_stands, b, a);
  const Vec3 up = scale(upright.xyz, with_sign_of(1.0f, a_stands ? a_rise : b_rise));
  const Vec3 right = unit(cross3(up, choose(has_flag(side, 1u), negate(ahead), ahead)));
  return (Mapping){{across_cell(level, position, right), across_cell(upright, position, negate(up))}, right};
}
