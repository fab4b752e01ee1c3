// Groups of emitters. Those have no LightRecord, so their lights are made from the geometry.
#include "lights/emitter_tree.cl"
#include "lights/light.cl"
#include "shapes/surface.cl"

// A LightGroupRecord in each lane, seen from a point.
typedef struct {
  Uint index;
  Basis to_tree;
  Vec3 point;  // in the tree's space
  EmitterTree tree;
  Uint light;
} LightGroup;

INLINE LightGroup light_group_from(const Scene* scene, Uint index, Vec3 point) {
  const Row x = GATHER_ROW(scene->light_groups, index, to_tree[0]),
            y = GATHER_ROW(scene->light_groups, index, to_tree[1]);
  const Row z = GATHER_ROW(scene->light_groups, index, to_tree[2]), rest = GATHER_ROW(scene->light_groups, index, root);
  const Basis rows = {x.xyz, y.xyz, z.xyz};
  return (LightGroup){index,
                      rows,
                      add(to_local(rows, point), vec3(x.w, y.w, z.w)),
                      {as_Uint(rest.xyz.x), as_Uint(rest.xyz.y), as_Uint(rest.xyz.z)},
                      as_Uint(rest.w)};
}

// The record that says whether the hit is on an emitter of a group, or NO_INDEX for what is never in one.
INLINE Uint group_of(const Scene* scene, Hit hit, Mask lanes) {
  Uint group = (lanes & is_particle(hit.primitive)) ? (Uint)PARTICLE_GROUP : (Uint)NO_INDEX;
  FOR_EACH_LANE(lane, lanes & is_triangle(hit.primitive)) {
    const uint part = (uint)(part_of(scene, uint_at(hit.primitive, lane), uint_at(hit.instance, lane)) - scene->parts);
    set_uint(&group, lane, PART_GROUP(*scene->frame, part));
  }
  return (lanes & is_voxel(hit.primitive)) ? VOXEL_GROUP(VOXEL_SHEET_OBJECT(hit.primitive)) : group;
}

INLINE Vec3 material_emission(const Scene* scene, Uint material, Mask lanes) {
  return GATHER_ROW(scene->materials, index_where(lanes, material), emission).xyz;
}

INLINE Uint material_traits(const Scene* scene, Uint material, Mask lanes) {
  const Uint flags = GATHER_UINT(scene->materials, index_where(lanes, material), flags);
  return (has_flag(flags, MATERIAL_DARK_FRONT) ? (Uint)LIGHT_DARK_FRONT : (Uint)0) |
         (has_flag(flags, MATERIAL_DARK_BACK) ? (Uint)LIGHT_DARK_BACK : (Uint)0) |
         (has_flag(flags, MATERIAL_CUTOUT | MATERIAL_EMISSION_TEXTURE) ? (Uint)LIGHT_PATTERNED : (Uint)0);
}

INLINE Light particle_as_light(const Scene* scene, Uint primitive, Uint material, Vec3 point, Mask lanes) {
  const Row ball = particle_ball(scene, primitive, lanes);
  const Vec3 tint = linear_color(scene, particle_color(scene, primitive, lanes));
  return (Light){.offset = sub(ball.xyz, point),
                 .first = vec3(0.0f, 0.0f, 1.0f),
                 .emission = mul(material_emission(scene, material, lanes), tint),
                 .size = ball.w,
                 .spread = 2.0f,
                 .traits = material_traits(scene, material, lanes) | (uint)LIGHT_SPHERE,
                 .primitive = primitive,
                 .part = NO_INDEX};
}

INLINE Light triangle_as_light(const Scene* scene, Uint primitive, Uint part, Vec3 point, Mask lanes) {
  const TriangleRef ref = triangle_ref(scene, primitive, part, lanes);
  const WorldTriangle t = world_triangle(scene, &ref);
  return (Light){.offset = sub(t.corner, point),
                 .first = t.edge_u,
                 .second = t.edge_v,
                 .emission = material_emission(scene, ref.material, lanes),
                 .size = handedness(&ref),
                 .traits = material_traits(scene, ref.material, lanes) | (uint)LIGHT_TRIANGLE,
                 .primitive = primitive,
                 .part = part,
                 .error = 16.0f * ULP * (sum_of_magnitudes(t.magnitude) + sum_of_magnitudes(point))};
}

// From a vector along a face's axis, the next axis and the one after that, to the world.
INLINE Vec3 face_to_world(Basis to_cells, Uint axis, Vec3 v) {
  const Vec3 cells = choose(axis == 0u, v, choose(axis == 1u, vec3(v.z, v.x, v.y), vec3(v.y, v.z, v.x)));
  const Vec3 x = cross3(to_cells.y, to_cells.z), y = cross3(to_cells.z, to_cells.x), z = cross3(to_cells.x, to_cells.y);
  return scale(add_scaled(add_scaled(scale(x, cells.x), y, cells.y), z, cells.z), divide(1.0f, dot3(x, to_cells.x)));
}

INLINE Light span_as_light(const Scene* scene, const LightGroup* group, Uint span, Uint material, Mask lanes) {
  const Row row = GATHER_ROW(scene->voxel_spans, index_where(lanes, span), sheet);
  const Uint sheet = as_Uint(row.xyz.x), place = as_Uint(row.xyz.y), width = as_Uint(row.xyz.z) - place + 1u;
  const Uint axis = VOXEL_SHEET_SIDE(sheet) >> 1;
  const Vec3 corner = vec3(to_float(VOXEL_SHEET_PLANE(sheet)), to_float(place & 0xffffu), to_float(place >> 16));
  const Vec3 p = group->point;
  const Vec3 point = choose(axis == 0u, p, choose(axis == 1u, vec3(p.y, p.z, p.x), vec3(p.z, p.x, p.y)));
  return (Light){.offset = face_to_world(group->to_tree, axis, sub(corner, point)),
                 .first = face_to_world(group->to_tree, axis, vec3(0.0f, to_float(width), 0.0f)),
                 .second = face_to_world(group->to_tree, axis, vec3(0.0f, 0.0f, 1.0f)),
                 .emission = material_emission(scene, material, lanes),
                 .traits = (material_traits(scene, material, lanes) & (uint)LIGHT_PATTERNED) | (uint)LIGHT_QUAD,
                 .primitive = sheet | VOXEL_SHEET(group->index - VOXEL_GROUP(0u), 0u, 0u),
                 .part = NO_INDEX};
}

// Replaces the light in these lanes by that of one of the group's emitters.
INLINE void narrow_to_emitter(const Scene* scene, const LightGroup* group, Uint emitter, Vec3 point, Light* light,
                              Mask lanes) {
  emitter = index_where(lanes, emitter);
  const Uint id = GATHER_UINT(scene->emitters, emitter, id), material = GATHER_UINT(scene->emitters, emitter, material);
  const uint first_part = PART_GROUP(*scene->frame, 0u);
  const Mask particle = lanes & (group->index == PARTICLE_GROUP), triangle = lanes & (group->index >= first_part);
  const Mask span = lanes & !particle & !triangle;
  if (HAS_PARTICLES && any_lane(particle))
    *light = either_light(particle, particle_as_light(scene, id, material, point, particle), *light);
  if (HAS_MESHES && any_lane(triangle))
    *light = either_light(triangle, triangle_as_light(scene, id, group->index - first_part, point, triangle), *light);
  if (HAS_VOXELS && any_lane(span))
    *light = either_light(span, span_as_light(scene, group, id, material, span), *light);
}
