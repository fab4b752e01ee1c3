#include "pack/materials/materials.h"

#include <cfloat>

#include "pack/materials/albedo_table.h"
#include "pack/materials/textures.h"

namespace raykiln {
namespace {

// At an index of 1 refraction does not bend, and the microfacet that caused it cannot be found again.
bool bends_light(const Material& material) { return std::abs(material.ior - 1) > 1e-3; }

uint32_t kind_flag(const Material& material) {
  const bool black = max_component(material.color) == 0;
  switch (material.type) {
    case MaterialType::diffuse: return black ? 0 : MATERIAL_DIFFUSE;
    case MaterialType::mirror: return black ? 0 : MATERIAL_MIRROR;
    case MaterialType::glass: return material.roughness > 0 && bends_light(material) ? MATERIAL_PBR : MATERIAL_GLASS;
    case MaterialType::pbr: return MATERIAL_PBR;
    case MaterialType::unlit: return MATERIAL_UNLIT | MATERIAL_EMITS;
    default: return MATERIAL_DIFFUSE;
  }
}

MaterialRecord pack_material(const Material& material, AlbedoTableBuilder& albedo) {
  const bool is_glass = material.type == MaterialType::glass;
  const bool thin_walled = !is_glass && (material.thin_walled || !bends_light(material));
  const bool is_solid = material.transmits() && !thin_walled, refracts_with_compensation = is_solid && !is_glass;
  MaterialRecord record{};
#define COPY_COLOR(name, ...) record.name = to_triple(min(material.name, Color::all(FLT_MAX)));
#define COPY_NUMBER(name, ...) record.name = float(material.name);
  MATERIAL_PARAMETERS(COPY_COLOR, COPY_NUMBER, SKIP_SWITCH)
#undef COPY_COLOR
#undef COPY_NUMBER
  if (is_glass) record.metallic = 0, record.transmission = 1;
  if (material.alpha_mode != AlphaMode::mask) record.alpha_cutoff = -1;
  record.refraction_layer = refracts_with_compensation ? albedo.refraction_layer(material.ior) : NO_INDEX;
  record.flags = kind_flag(material) | flag_if(material.emits(), MATERIAL_EMITS) |
                 flag_if(thin_walled, MATERIAL_THIN_WALLED) | flag_if(is_solid, MATERIAL_SOLID) |
                 flag_if(is_solid && max_component(material.absorption) > 0, MATERIAL_ABSORBS) |
                 flag_if(!material.double_sided, MATERIAL_ONE_SIDED) |
                 flag_if(material.alpha_mode != AlphaMode::opaque, MATERIAL_CUTOUT);
  return record;
}

}  // namespace

void pack_materials(const Scene& scene, PackedWorld& packed) {
  AlbedoTableBuilder albedo;
  Features& features = packed.features;
  for (const Material& material : scene.materials) {
    const MaterialRecord& record = packed.materials.emplace_back(pack_material(material, albedo));
    const bool is_pbr = (record.flags & MATERIAL_PBR) != 0;
    features.mirror |= (record.flags & MATERIAL_MIRROR) != 0;
    features.glass |= (record.flags & MATERIAL_GLASS) != 0;
    features.pbr |= is_pbr;
    features.transmission |= is_pbr && record.transmission > 0;
    features.clearcoat |= is_pbr && record.clearcoat > 0;
  }
  pack_textures(scene, packed);
  if (features.pbr) packed.albedo_table = albedo.build();
}

}  // namespace raykiln
