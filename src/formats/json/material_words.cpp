#include "formats/json/material_words.h"

namespace raykiln {

Material default_of_type(MaterialType type, bool has_medium) {
  using enum MaterialType;
  Material material{.type = type};
  if (type == mirror || type == glass || type == conductor || has_medium) material.color = Color::all(1);
  if (type == pbr || type == principled) material.roughness = 0.5;
  return material;
}

bool is_key_of(const MaterialParameter& parameter, MaterialType type) {
  return type == MaterialType::invisible ? parameter.json_types == material_types::all : parameter.is_json_key_of(type);
}

std::vector<std::string_view> texture_keys(MaterialType type) {
  std::vector<std::string_view> keys;
  for_each_material_parameter([&](const MaterialParameter& parameter, auto) {
    if (!is_key_of(parameter, type) || parameter.slot == TextureSlot::none) return;
    keys.push_back(texture_slots[size_t(parameter.slot)].name);
    if (parameter.slot == TextureSlot::roughness) keys.emplace_back("metallic_roughness");
  });
  if (type != MaterialType::mix && type != MaterialType::invisible) keys.insert(keys.end(), {"normal", "bump"});
  if (type == MaterialType::pbr) keys.insert(keys.end(), {"clearcoat_normal", "anisotropy_direction"});
  return keys;
}

bool has_texture_for(const Material& material, const MaterialParameter& parameter) {
  const auto is_filled = [&](TextureSlot slot) {
    return slot != TextureSlot::none && material.texture(slot).texture >= 0;
  };
  const bool shares = parameter.slot == TextureSlot::roughness || parameter.slot == TextureSlot::metallic;
  return is_filled(parameter.slot) || (shares && is_filled(TextureSlot::metallic_roughness));
}

bool falls_back_on_luminance(TextureSlot slot) {
  return slot == TextureSlot::alpha || slot == TextureSlot::sheen_roughness ||
         slot == TextureSlot::diffuse_transmission;
}

}  // namespace raykiln
