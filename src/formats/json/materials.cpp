#include "formats/json/materials.h"

namespace raykiln {
namespace {

constexpr Range index_of_refraction{0.05, 20};

Color read_reflectance(const Node& node, double fallback) {
  const Color color = node.color_or("color", Color::all(fallback));
  if (max_component(color) > 1)
    throw node.at("color").error(
        "a surface cannot return more light than it gets: keep each channel within 0 to 1, "
        "write sRGB as \"#rrggbb\", or use \"emission\"");
  return color;
}

void read_pbr(const Node& node, Material& material) {
  node.allow_keys({"type", "color", "emission", "metallic", "roughness", "ior", "transmission", "thin_walled",
                   "specular", "clearcoat", "clearcoat_roughness"});
  material.metallic = node.number_or("metallic", 0, zero_to_one);
  material.transmission = node.number_or("transmission", 0, zero_to_one);
  material.specular = node.number_or("specular", 1, zero_to_one);
  material.clearcoat = node.number_or("clearcoat", 0, zero_to_one);
  material.clearcoat_roughness = node.number_or("clearcoat_roughness", 0, zero_to_one);
  if (const auto thin = node.find("thin_walled")) material.thin_walled = thin->boolean();
}

}  // namespace

Material read_material(const Node& node) {
  using enum MaterialType;
  Material material;
  if (const auto type = node.find("type"))
    material.type =
        type->choice<MaterialType>({{"diffuse", diffuse}, {"mirror", mirror}, {"glass", glass}, {"pbr", pbr}});
  if (material.type == pbr)
    read_pbr(node, material);
  else if (material.type == glass)
    node.allow_keys({"type", "color", "emission", "ior", "roughness"});
  else
    node.allow_keys({"type", "color", "emission"});

  material.color = read_reflectance(node, material.type == mirror || material.type == glass ? 1 : 0.8);
  material.emission = node.color_or("emission", {});
  material.ior = node.number_or("ior", 1.5, index_of_refraction);
  material.roughness = node.number_or("roughness", material.type == pbr ? 0.5 : 0, zero_to_one);
  return material;
}

}  // namespace raykiln
