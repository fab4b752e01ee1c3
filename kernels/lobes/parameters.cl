// A material's parameters at the point that is shaded, with their textures applied.
#include "shapes/surface.cl"

// The slots that glTF's core and its first extensions fill.
#define SLOTS_IN_SCENE (HAS_RICH_TEXTURES ? SLOT_COUNT : SLOT_clearcoat_normal + 1)

// What a material's textures hold at the point of each lane. It is indexed, so it lies in memory: keep it apart from
// what should stay in registers. The slot of a bump map holds its slopes.
typedef struct {
  float4 slots[SLOTS_IN_SCENE][LANES];
} Texels;

typedef struct {
  Uint material;  // never a mix
  Uint filled;    // the material's slots, where the point has UVs
  const Texels* texels;
  Vec3 vertex_color;
  Mapping mapping;  // not set on triangles
} MaterialPoint;

// Goes down through mixes to one of their parts. Over many samples each part then counts by its share.
OUT_OF_LINE uint part_of_mix(const Scene* scene, MeshPoint point, bool outside, float u) {
  while (point.material->flags & MATERIAL_MIX) {
    const float amount = point.material->flags & MATERIAL_BY_SIDE
                             ? (outside ? 0.0f : 1.0f)
                             : point.material->amount * slot_value(scene, point, SLOT_amount).x;
    const float share = clamp(amount, 0.0f, 1.0f);
    const bool second = u < share;
    u = fmin(second ? u / share : (u - share) / (1.0f - share), BELOW_ONE);
    point.material = scene->materials + point.material->parts[second];
  }
  return (uint)(point.material - scene->materials);
}

// Returns the slots that it has filled.
INLINE uint look_up_slots(const Scene* scene, MeshPoint point, uint wanted, uint lane, Texels* texels) {
  for (uint rest = point.material->slots & wanted; rest != 0; rest &= rest - 1) {
    const uint slot = 31 - clz(rest & -rest), texture = texture_in_slot(point.material, slot);
    texels->slots[slot][lane] = HAS_BUMP && slot == SLOT_bump
                                    ? texture_slopes(textures_of(scene), texture, point.uvs).xyxy
                                    : look_up_texture(textures_of(scene), texture, point.uvs, point.color);
  }
  return point.material->slots & wanted;
}

// Looks up all the textures of each lane's material. `u` chooses a part of a mix, which keeps the mix's own emission.
INLINE MaterialPoint material_point(const Scene* scene, const Surface* surface, Uint flags, Float u, Texels* texels) {
  MaterialPoint result = {.material = surface->material, .texels = texels};
  if (!HAS_TEXTURES) return result;
  const Hit hit = surface->hit;
  const Mask mapped = HAS_SHAPE_TEXTURES ? has_flag(flags, MATERIAL_NEEDS_UVS) & !is_triangle(hit.primitive) : NO_LANES;
  if (HAS_SHAPE_TEXTURES && any_lane(mapped))
    result.mapping = mapping_at(scene, hit.primitive, surface->position, mapped);

  Row color = {splat(1.0f), 1.0f};
  const Vec2 uv = result.mapping.uv;
  FOR_EACH_LANE(lane, (surface->has_attributes | mapped) & (flags != 0u)) {
    MeshPoint point = {scene->materials + uint_at(surface->material, lane),
                       (float2)(float_at(uv.x, lane), float_at(uv.y, lane)).xyxy, 1.0f};
    if (HAS_SHAPE_TEXTURES ? HAS_MESHES & IS_KIND(TRIANGLE, uint_at(hit.primitive, lane)) : HAS_MESHES)
      point = mesh_point(scene, uint_at(hit.primitive, lane), uint_at(hit.instance, lane), float_at(hit.u, lane),
                         float_at(hit.v, lane));
    uint filled = 0, wanted = ~SLOT_BIT(SLOT_alpha);
    if (HAS_MIXES && point.material->flags & MATERIAL_MIX) {
      filled = look_up_slots(scene, point, SLOT_BIT(SLOT_emission), lane, texels);
      wanted &= ~SLOT_BIT(SLOT_emission);
      const uint part = part_of_mix(scene, point, uint_at(count_if(surface->outside), lane), float_at(u, lane));
      point.material = scene->materials + part;
      set_uint(&result.material, lane, part);
    }
    set_uint(&result.filled, lane, filled | look_up_slots(scene, point, wanted, lane, texels));
    if (HAS_MESHES && !(point.material->flags & MATERIAL_NO_VERTEX_COLORS)) set_row(&color, lane, point.color);
  }
  result.vertex_color = color.xyz;
  return result;
}

INLINE Mask has_texture(const MaterialPoint* point, uint slot) {
  return HAS_TEXTURES && slot < SLOTS_IN_SCENE ? has_flag(point->filled, SLOT_BIT(slot)) : NO_LANES;
}

INLINE Row texture_or(const MaterialPoint* point, uint slot, Row otherwise) {
  if (!HAS_TEXTURES || slot >= SLOTS_IN_SCENE) return otherwise;
  const Mask filled = has_texture(point, slot);
  const Uint lanes = LANE_INDEX;
  return any_lane(filled) ? choose_row(filled, TRANSPOSE_ROWS(point->texels->slots[slot], lanes), otherwise)
                          : otherwise;
}

// White in the lanes whose material leaves the slot empty.
INLINE Row texture_at(const MaterialPoint* point, uint slot) {
  const Row white = {splat(1.0f), 1.0f};
  const bool is_shared = slot == SLOT_roughness || slot == SLOT_metallic;
  return texture_or(point, slot, is_shared ? texture_or(point, SLOT_metallic_roughness, white) : white);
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
