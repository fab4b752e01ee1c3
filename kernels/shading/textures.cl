// Textures, vertex colours and normal maps at the points that are shaded.
#include "geometry/mesh_point.cl"
#include "geometry/surface.cl"

INLINE void set_row(Row* row, uint lane, float4 value) {
  set_float(&row->xyz.x, lane, value.x);
  set_float(&row->xyz.y, lane, value.y);
  set_float(&row->xyz.z, lane, value.z);
  set_float(&row->w, lane, value.w);
}

// What a material's textures hold at the point of each lane. It is indexed, so it lies in memory: keep it apart from
// what should stay in registers.
typedef struct {
  float4 slots[SLOT_COUNT][LANES];
} Texels;

typedef struct {
  Uint flags;
  const Texels* texels;
  Vec3 vertex_color;
} TexturePoint;

// Looks up all the textures of each lane's material.
INLINE TexturePoint texture_point(const Scene* scene, const Surface* surface, Uint flags, Texels* texels) {
  Row color = {splat(1.0f), 1.0f};
  const Hit hit = surface->hit;
  const Textures textures = {scene->textures, scene->texels, scene->srgb_table};
  FOR_EACH_LANE(lane, surface->has_attributes) {
    const MeshPoint point = mesh_point(scene, uint_at(hit.primitive, lane), uint_at(hit.instance, lane),
                                       float_at(hit.u, lane), float_at(hit.v, lane));
    set_row(&color, lane, point.color);
    uint texture = point.material->first_texture;
    for (uint rest = point.material->flags / MATERIAL_SLOT(0); rest != 0; rest &= rest - 1)
      texels->slots[31 - clz(rest & -rest)][lane] = look_up_texture(textures, texture++, point.uvs);
  }
  return (TexturePoint){surface->has_attributes ? flags : (Uint)0, texels, color.xyz};
}

// White in the lanes whose material leaves the slot empty.
INLINE Row texture_at(const Scene* scene, const TexturePoint* point, uint slot) {
  const Mask filled = has_flag(point->flags, MATERIAL_SLOT(slot));
  if (!HAS_MESHES || !any_lane(filled)) return (Row){splat(1.0f), 1.0f};
  const Uint lanes = LANE_INDEX;
  const Row value = TRANSPOSE_ROWS(point->texels->slots[slot], lanes);
  return (Row){choose(filled, value.xyz, splat(1.0f)), filled ? value.w : (Float)1.0f};
}

// The frame in which a normal map is given, on the outer side. Without tangents in the mesh, x follows the map's u,
// and y runs against its v, since v counts down from the top.
INLINE Basis tangent_frame(const Scene* scene, const Surface* surface, Uint flags, Mask lanes) {
  const TriangleRef ref = triangle_ref(scene, surface->hit.primitive, surface->hit.instance, lanes);
  const WorldTriangle triangle = world_triangle(scene, &ref);
  const Mask second_set = has_flag(flags, MATERIAL_NORMALS_ON_SECOND_UV);
  Vec2 uv[3];
  Vec3 tangents[3];
  Float sign = 0.0f;
#pragma unroll
  for (int i = 0; i < 3; i++) {
    const Row uvs = GATHER_ROW(scene->vertex_attributes, ref.attributes[i], uvs);
    const Row rest = GATHER_ROW(scene->vertex_attributes, ref.attributes[i], red_green);
    uv[i] = (Vec2){second_set ? uvs.xyz.z : uvs.xyz.x, second_set ? uvs.w : uvs.xyz.y};
    tangents[i] = unpack_direction(as_Uint(rest.xyz.z));
    sign += rest.w;
  }
  const Vec2 a = {uv[1].x - uv[0].x, uv[1].y - uv[0].y}, b = {uv[2].x - uv[0].x, uv[2].y - uv[0].y};
  const Float winding = with_sign_of(1.0f, a.x * b.y - a.y * b.x);
  const Vec3 along_u = add_scaled(scale(triangle.edge_u, b.y * winding), triangle.edge_v, -a.y * winding);
  const Vec3 against_v = add_scaled(scale(triangle.edge_u, b.x * winding), triangle.edge_v, -a.x * winding);

  const Mask given = sign != 0.0f;
  const Vec3 normal = choose(surface->outside, surface->smooth_normal, negate(surface->smooth_normal));
  Vec3 tangent =
      vector_to_world(&ref, interpolate(tangents[0], tangents[1], tangents[2], surface->hit.u, surface->hit.v));
  tangent = choose(given, tangent, along_u);
  tangent = unit_or(add_scaled(tangent, normal, -dot3(tangent, normal)), splat(0.0f));
  const Vec3 bitangent = cross3(normal, tangent);
  sign = given ? sign * handedness(&ref) : dot3(bitangent, against_v);
  return (Basis){tangent, scale(bitangent, with_sign_of(1.0f, sign)), normal};
}

INLINE Vec3 mapped_normal(const Scene* scene, const Surface* surface, const TexturePoint* point, Basis frame, uint slot,
                          Float strength) {
  const Vec3 texel = add_scaled(splat(-1.0f), texture_at(scene, point, slot).xyz, 2.0f);
  const Vec3 outer = to_world(frame, vec3(texel.x * strength, texel.y * strength, texel.z));
  const Vec3 normal = unit_or(choose(surface->outside, outer, negate(outer)), surface->smooth_normal);
  const Mask usable = has_flag(point->flags, MATERIAL_SLOT(slot)) & (dot3(normal, surface->normal) > 0.0f);
  return choose(usable & surface->has_attributes, normal, surface->smooth_normal);
}
