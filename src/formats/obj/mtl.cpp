#include "formats/obj/mtl.h"

#include <map>

#include "formats/images/textures.h"
#include "formats/model.h"
#include "formats/obj/mtl_library.h"
#include "formats/obj/mtl_maps.h"

namespace raykiln {
namespace {

Color to_color(Vec3f rgb) { return max(rgb.as<double>(), Color{}); }
Color to_albedo(Vec3f rgb) { return min(to_color(rgb), Color::all(1)); }

// The GGX lobe as wide as a Phong lobe has alpha = sqrt(2 / (exponent + 2)).
double phong_roughness(const Mtl& mtl) { return std::pow(2 / (std::max(0.0F, mtl.shininess) + 2.0), 0.25); }

bool has_pbr_keys(const Mtl& mtl) {
  return mtl.roughness >= 0 || mtl.metallic >= 0 || mtl.clearcoat > 0 || !mtl.roughness_map.name.empty() ||
         !mtl.metallic_map.name.empty();
}

// Maya writes illum 4 on everything, so the model alone does not make glass: light must also be said to pass.
bool is_glass(const Mtl& mtl) {
  if (mtl.illum == 6 || mtl.illum == 7) return true;
  return (mtl.illum == 4 || mtl.illum == 9) && mtl.opacity < 1 && mtl.ior > 1 && mtl.opacity_map.name.empty() &&
         mtl.diffuse_map.name.empty();
}

void set_reflection(Material& material, const Mtl& mtl) {
  const Color specular = to_albedo(mtl.specular), filter = to_albedo(mtl.transmittance);
  const bool reflects = mtl.illum == 3 || mtl.illum == 5 || mtl.illum == 8;
  if (is_glass(mtl)) {
    material.type = MaterialType::glass;
    material.color = max_component(filter) > 0 ? filter : Color::all(1);
    material.roughness = std::max(0.0F, mtl.roughness);
  } else if (has_pbr_keys(mtl)) {
    material.type = MaterialType::pbr;
    material.roughness = mtl.roughness >= 0 ? mtl.roughness : phong_roughness(mtl);
    material.metallic = to_fraction(mtl.metallic);
    material.clearcoat = to_fraction(mtl.clearcoat);
    material.clearcoat_roughness = to_fraction(mtl.clearcoat_roughness);
  } else if (mtl.illum <= 1 || max_component(specular) == 0) {
    material.type = MaterialType::diffuse;
  } else if (reflects && mtl.diffuse_map.name.empty() &&
             max_component(material.color) < 0.25 * max_component(specular)) {
    material.type = MaterialType::mirror;
    material.color = specular;
  } else {
    // Ks 0.5 is what exporters write for an ordinary dielectric.
    material.type = MaterialType::pbr;
    material.roughness = phong_roughness(mtl);
    material.specular = to_fraction(2 * max_component(specular));
    material.specular_color = specular / max_component(specular);
  }
  material.roughness = to_fraction(material.roughness);
}

Material convert(const Mtl& mtl, bool has_vertex_colors, MtlMaps& maps) {
  Material material{
      .name = mtl.name, .color = default_material(has_vertex_colors).color, .emission = to_color(mtl.emission)};
  if (mtl.diffuse) material.color = to_albedo(*mtl.diffuse);
  if (mtl.ior > 1) material.ior = mtl.ior;
  set_reflection(material, mtl);
  if (material.type != MaterialType::glass && mtl.opacity < 1) {
    material.alpha_mode = AlphaMode::blend;
    material.alpha = to_fraction(mtl.opacity);
  }
  maps.apply(mtl, material);
  // A lamp is a panel that hangs just under its ceiling, and is not meant to light the gap.
  material.double_sided = !material.emits() || material.texture(TextureSlot::emission).texture >= 0;
  return material;
}

}  // namespace

Scene read_obj_materials(const std::filesystem::path& path, const ObjFile& obj, const ReadContext& context) {
  const MtlLibrary library = read_mtl_library(path, obj.library_lines, context);
  std::map<std::string, const Mtl*> in_any_case;
  for (const auto& [name, entry] : library.materials) in_any_case.try_emplace(lower_case(name), &entry);
  std::vector<const Mtl*> entries;
  for (const ObjSurface& surface : obj.surfaces) {
    const std::string& name = surface.material;
    const auto found = library.materials.find(name);
    entries.push_back(found != library.materials.end() ? &found->second : in_any_case[lower_case(name)]);
    // Blender writes the last two for faces without a material.
    const bool unnamed = name.empty() || name == "(null)" || name == "None";
    if (entries.back() == nullptr && library.complete && !unnamed)
      context.warn(concat(path.string(), ": no material library defines \"", name, "\""));
  }

  MtlMaps maps(entries, path, context.warn);
  Scene scene;
  const bool has_colors = !obj.colors.empty();
  for (const Mtl* entry : entries)
    scene.materials.push_back(entry != nullptr ? convert(*entry, has_colors, maps) : default_material(has_colors));
  scene.textures = maps.take_textures();
  prune_textures(scene);
  return scene;
}

}  // namespace raykiln
