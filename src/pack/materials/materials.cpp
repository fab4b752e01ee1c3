#include "pack/materials/materials.h"

#include <cfloat>

#include "core/error.h"
#include "pack/materials/albedo_table.h"
#include "pack/materials/textures.h"

namespace raykiln {
namespace {

// The albedo table cannot follow a texture, so it is made for the middle of the texture's range.
double typical_ior(const Material& material) {
  const TextureUse& use = material.texture(TextureSlot::ior);
  return use.texture < 0 ? material.ior : std::clamp(material.ior * (use.low.x + use.high.x) / 2, 0.05, 20.0);
}

// At an index of 1 refraction does not bend, and the microfacet that caused it cannot be found again.
bool bends_light(const Material& material) {
  return std::abs(material.ior - 1) > 1e-3 || material.texture(TextureSlot::ior).texture >= 0;
}

bool is_rough(const Material& material) { return material.roughness > 0 || material.roughness_v > 0; }

// The simplest kind that can stand for it, since a scene compiles only those that it has.
uint32_t kind_of_glass(const Material& glass) {
  const bool is_tinted =
      glass.specular_color != Color::all(1) || glass.texture(TextureSlot::specular_color).texture >= 0;
  if (!is_rough(glass) || !bends_light(glass))
    return is_tinted || glass.thin_walled ? MATERIAL_DIELECTRIC : MATERIAL_GLASS;
  const bool is_plain =
      !is_tinted && glass.keeps_energy && glass.microfacets == Microfacets::ggx && !glass.is_anisotropic();
  return is_plain || glass.thin_walled ? MATERIAL_PBR : MATERIAL_DIELECTRIC;
}

uint32_t kind_flag(const Material& material) {
  const bool black = max_component(material.color) == 0;
  switch (material.type) {
    case MaterialType::diffuse: return black ? 0 : MATERIAL_DIFFUSE;
    case MaterialType::mirror: return black ? 0 : MATERIAL_MIRROR;
    case MaterialType::glass: return kind_of_glass(material);
    case MaterialType::pbr: return MATERIAL_PBR;
    case MaterialType::unlit: return MATERIAL_UNLIT | MATERIAL_EMITS;
    case MaterialType::conductor: return MATERIAL_CONDUCTOR;
    case MaterialType::plastic: return MATERIAL_PLASTIC;
    case MaterialType::principled: return MATERIAL_PRINCIPLED;
    case MaterialType::mix: return MATERIAL_MIX | flag_if(material.by_side, MATERIAL_BY_SIDE);
    case MaterialType::invisible: return MATERIAL_INVISIBLE;
  }
  return 0;
}

// Whether it may be so smooth somewhere that light goes straight through.
bool is_clear_wall(const Material& m) {
  if (!m.transmits() || !m.thin_walled || m.type == MaterialType::principled) return false;
  return m.roughness <= CLEAR_ROUGHNESS || kind_flag(m) == MATERIAL_DIELECTRIC ||
         m.texture(TextureSlot::roughness).texture >= 0 || m.texture(TextureSlot::metallic_roughness).texture >= 0;
}

uint32_t flags_of(const Material& m) {
  const bool thin_walled = m.thin_walled || (m.type == MaterialType::pbr && !bends_light(m));
  const bool is_solid = (m.transmits() || m.type == MaterialType::invisible) && !thin_walled;
  const bool is_mapped = m.texture(TextureSlot::normal).texture >= 0 || m.texture(TextureSlot::bump).texture >= 0;
  return kind_flag(m) | flag_if(is_mapped && !m.keeps_energy, MATERIAL_LOSSY_MAP) |
         flag_if(thin_walled, MATERIAL_THIN_WALLED) | flag_if(is_solid, MATERIAL_SOLID) |
         flag_if(m.transmits() && !m.thin_walled && max_component(m.absorption) > 0, MATERIAL_ABSORBS) |
         flag_if(is_clear_wall(m), MATERIAL_CLEAR_WALL) |
         flag_if(m.microfacets == Microfacets::beckmann && is_rough(m), MATERIAL_BECKMANN) |
         flag_if(m.nonlinear, MATERIAL_NONLINEAR) | flag_if(m.is_anisotropic(), MATERIAL_ANISOTROPIC) |
         flag_if(m.scattering_side == Side::back, MATERIAL_BLACK_FRONT) |
         flag_if(m.scattering_side == Side::front, MATERIAL_BLACK_BACK) | flag_if(m.emits(), MATERIAL_EMITS) |
         flag_if(m.emits() && m.emitting_side == Side::back, MATERIAL_DARK_FRONT) |
         flag_if((m.emits() && m.emitting_side == Side::front) || !m.double_sided, MATERIAL_DARK_BACK) |
         flag_if(!m.double_sided, MATERIAL_ONE_SIDED) | flag_if(m.alpha_mode != AlphaMode::opaque, MATERIAL_CUTOUT) |
         flag_if(m.needs_uvs(), MATERIAL_NEEDS_UVS);
}

uint32_t albedo_layer_of(const Material& material, uint32_t flags, AlbedoTableBuilder& table) {
  const double ior = typical_ior(material);
  const bool is_solid = (flags & MATERIAL_SOLID) != 0, gives_back = material.keeps_energy && is_rough(material);
  if ((flags & MATERIAL_PLASTIC) != 0) return table.coat_layers(material.microfacets, ior);
  if ((flags & MATERIAL_PBR) != 0 && is_solid) return table.refraction_layers(Microfacets::ggx, ior);
  if ((flags & MATERIAL_DIELECTRIC) != 0 && gives_back) return table.refraction_layers(material.microfacets, ior);
  if ((flags & MATERIAL_CONDUCTOR) != 0 && gives_back) return table.mirror_layer(material.microfacets);
  return NO_INDEX;
}

MaterialRecord pack_material(const Material& material, AlbedoTableBuilder& table) {
  MaterialRecord record{};
#define COPY_COLOR(name, ...) record.name = to_triple(min(material.name, Color::all(FLT_MAX)));
#define COPY_NUMBER(name, ...) record.name = float(material.name);
  MATERIAL_PARAMETERS(COPY_COLOR, COPY_NUMBER, SKIP_SWITCH)
#undef COPY_COLOR
#undef COPY_NUMBER
  if (material.type == MaterialType::glass) record.metallic = 0, record.transmission = 1;
  if (material.type == MaterialType::conductor) record.metallic = 1;
  if (material.alpha_mode != AlphaMode::mask) record.alpha_cutoff = -1;
  record.flags = flags_of(material);
  record.visibility = uint32_t(material.visibility);
  record.albedo_layer = albedo_layer_of(material, record.flags, table);
  const bool has_sheen = material.type == MaterialType::pbr && max_component(material.sheen_color) > 0;
  record.sheen_layer = has_sheen ? table.sheen_layer() : NO_INDEX;
  std::ranges::copy(material.parts, record.parts);
  return record;
}

void add_features(const Material& material, const MaterialRecord& record, Features& features) {
  const auto has = [&](uint32_t flags) { return (record.flags & flags) != 0; };
  features.mirror |= has(MATERIAL_MIRROR);
  features.glass |= has(MATERIAL_GLASS);
  features.pbr |= has(MATERIAL_PBR);
  features.transmission |= has(MATERIAL_PBR) && record.transmission > 0;
  features.clearcoat |= has(MATERIAL_PBR) && record.clearcoat > 0;
  features.sheen |= record.sheen_layer != NO_INDEX;
  features.iridescence |= has(MATERIAL_PBR) && record.iridescence > 0;
  features.diffuse_transmission |= has(MATERIAL_PBR) && record.diffuse_transmission > 0;
  features.anisotropy |= has(MATERIAL_ANISOTROPIC);
  features.faceted |= has(MATERIAL_FACETED);
  features.beckmann |= has(MATERIAL_BECKMANN);
  features.principled |= has(MATERIAL_PRINCIPLED);
  features.bump |= has(MATERIAL_LOSSY_MAP);
  features.hidden_objects |= material.visibility == Visibility::hidden;
  features.mixes |= has(MATERIAL_MIX);
  features.absorption |= has(MATERIAL_ABSORBS);
  features.clear_walls |= has(MATERIAL_CLEAR_WALL);
  features.sides |=
      material.scattering_side != Side::both || (material.emits() && material.emitting_side != Side::both);
}

void check_depth_of_mixes(const std::vector<Material>& materials) {
  std::vector<int> depths(materials.size());
  for (size_t i = 0; i < materials.size(); i++) {
    const auto [first, second] = materials[i].parts;
    if (materials[i].type == MaterialType::mix) depths[i] = 1 + std::max(depths[first], depths[second]);
    if (depths[i] > deepest_mix)
      throw input_error("the material \"", materials[i].name, "\" has more than ", deepest_mix,
                        " mixes within each other");
  }
}

// Where one part of a mix has vertex colours for a texture, they tint none of it. Parts come before their mix.
void share_use_of_vertex_colors(std::vector<MaterialRecord>& records) {
  const auto share = [&](MaterialRecord& mix) {
    if ((mix.flags & MATERIAL_MIX) == 0) return;
    uint32_t &first = records[mix.parts[0]].flags, &second = records[mix.parts[1]].flags;
    const uint32_t flag = (mix.flags | first | second) & MATERIAL_NO_VERTEX_COLORS;
    mix.flags |= flag, first |= flag, second |= flag;
  };
  std::for_each(records.begin(), records.end(), share);
  std::for_each(records.rbegin(), records.rend(), share);
}

}  // namespace

void pack_materials(const Scene& scene, const std::vector<uint32_t>& media, PackedWorld& packed) {
  check_depth_of_mixes(scene.materials);
  AlbedoTableBuilder table;
  for (const Material& material : scene.materials)
    add_features(material, packed.materials.emplace_back(pack_material(material, table)), packed.features);
  for (size_t i = 0; i < packed.materials.size(); i++) {
    MaterialRecord& record = packed.materials[i];
    record.medium = i < media.size() ? media[i] : 0;
    record.flags |= flag_if(record.medium != 0 && record.medium < MEDIA_ARE_STATED, MATERIAL_NESTS);
    // A shadow ray looks at a mix if it may pass one of its parts.
    if ((record.flags & MATERIAL_MIX) != 0)
      for (const uint32_t part : record.parts) record.flags |= packed.materials[part].flags & MATERIAL_CLEAR_WALL;
  }
  pack_textures(scene, packed);
  share_use_of_vertex_colors(packed.materials);
  if (packed.features.pbr || packed.features.faceted) packed.albedo_table = table.build();
}

}  // namespace raykiln
