// A material's parameters at the point that is shaded, with their textures applied.
#include "shapes/surface.cl"

// What a material's textures hold at the point of each lane. It is indexed, so it lies in memory: keep it apart from
// what should stay in registers.
typedef struct {
  float4 slots[SLOT_COUNT][LANES];
} Texels;

typedef struct {
  Uint material;
  Uint filled;  // the material's flags where the point has UVs, of which only those of the slots count
  const Texels* texels;
  Vec3 vertex_color;
  Vec3 tangent;  // but on triangles
} MaterialPoint;

// Looks up all the textures of each lane's material.
INLINE MaterialPoint material_point(const Scene* scene, const Surface* surface, Uint flags, Texels* texels) {
  if (!HAS_TEXTURES) return (MaterialPoint){.material = surface->material};
  const Hit hit = surface->hit;
  const Mask mapped = HAS_SHAPE_TEXTURES ? has_flag(flags, MATERIAL_ANY_SLOT) & !is_triangle(hit.primitive) : NO_LANES;
  Mapping mapping = {.tangent = splat(0.0f)};
  if (HAS_SHAPE_TEXTURES && any_lane(mapped)) mapping = mapping_at(scene, hit.primitive, surface->position, mapped);

  Row color = {splat(1.0f), 1.0f};
  const Textures textures = {scene->textures, scene->texels, scene->srgb_table};
  FOR_EACH_LANE(lane, surface->has_attributes | mapped) {
    MeshPoint point = {scene->materials + uint_at(surface->material, lane),
                       (float2)(float_at(mapping.uv.x, lane), float_at(mapping.uv.y, lane)).xyxy, 1.0f};
    if (HAS_SHAPE_TEXTURES ? HAS_MESHES & IS_KIND(TRIANGLE, uint_at(hit.primitive, lane)) : HAS_MESHES) {
      point = mesh_point(scene, uint_at(hit.primitive, lane), uint_at(hit.instance, lane), float_at(hit.u, lane),
                         float_at(hit.v, lane));
      set_row(&color, lane, point.color);
    }
    uint texture = point.material->first_texture;
    for (uint rest = point.material->flags / MATERIAL_SLOT(0); rest != 0; rest &= rest - 1)
      texels->slots[31 - clz(rest & -rest)][lane] = look_up_texture(textures, texture++, point.uvs);
  }
  return (MaterialPoint){surface->material, (surface->has_attributes | mapped) ? flags : (Uint)0, texels, color.xyz,
                         mapping.tangent};
}

// White in the lanes whose material leaves the slot empty.
INLINE Row texture_at(const MaterialPoint* point, uint slot) {
  slot = slot == SLOT_roughness || slot == SLOT_metallic ? SLOT_metallic_roughness : slot;
  slot = slot > SLOT_clearcoat_normal ? SLOT_none : slot;
  const Row white = {splat(1.0f), 1.0f};
  if (!HAS_TEXTURES || slot == SLOT_none) return white;
  const Mask filled = has_flag(point->filled, MATERIAL_SLOT(slot));
  const Uint lanes = LANE_INDEX;
  return any_lane(filled) ? choose_row(filled, TRANSPOSE_ROWS(point->texels->slots[slot], lanes), white) : white;
}

// One word of each lane's record. It gathers the whole row, which the compiler then shares with the word's neighbours.
INLINE Float material_word(const Scene* scene, Uint material, uint word) {
  const __global float4* rows = (const __global float4*)scene->materials + word / 4;
  return row_component(gather_row(rows, material * (uint)(sizeof(MaterialRecord) / 16)), word % 4);
}

INLINE Vec3 material_triple(const Scene* scene, Uint material, uint word) {
  return vec3(material_word(scene, material, word), material_word(scene, material, word + 1),
              material_word(scene, material, word + 2));
}

#define WORD_OF(field) (uint)((const __global uint*)&scene->materials->field - (const __global uint*)scene->materials)

// roughness_at(scene, point), and so on for each of the MATERIAL_PARAMETERS.
#define COLOR_ACCESSOR(name, initial, types, lowest, highest, slot)                                         \
  INLINE Vec3 name##_at(const Scene* scene, const MaterialPoint* point) {                                   \
    return mul(material_triple(scene, point->material, WORD_OF(name)), texture_at(point, SLOT_##slot).xyz); \
  }
#define NUMBER_ACCESSOR(name, initial, types, lowest, highest, slot, channel) \
  INLINE Float name##_at(const Scene* scene, const MaterialPoint* point) {    \
    return material_word(scene, point->material, WORD_OF(name)) *             \
           row_component(texture_at(point, SLOT_##slot), channel);            \
  }
MATERIAL_PARAMETERS(COLOR_ACCESSOR, NUMBER_ACCESSOR, SKIP_SWITCH)
