#include "formats/json/material_writer.h"

#include "formats/json/embedded_image.h"
#include "formats/json/material_words.h"

namespace raykiln {
namespace {

using nlohmann::ordered_json;

template <class Value>
ordered_json parameter_json(const Value& value) {
  if constexpr (std::is_enum_v<Value>)
    return word_for(value);
  else if constexpr (std::is_same_v<Value, Color>)
    return value == Color::all(value.x) ? ordered_json(value.x) : ordered_json{value.x, value.y, value.z};
  else
    return value;
}

ordered_json checker_json(Color low, Color high) {
  return {{"checker", ordered_json::array({parameter_json(low), parameter_json(high)})}};
}

// Other formats allow values that a JSON key does not, such as a colour above 1. A texture can carry those.
void move_into_texture(Color factor, TextureUse use, ordered_json& texture) {
  if (use.texture < 0) {
    texture = checker_json(factor, factor);
    return;
  }
  const Color before_power{std::pow(factor.x, 1 / use.power), std::pow(factor.y, 1 / use.power),
                           std::pow(factor.z, 1 / use.power)};
  texture["low"] = parameter_json(use.low * before_power);
  texture["high"] = parameter_json(use.high * before_power);
}

template <class Value>
bool is_above_range(const MaterialParameter& parameter, const Value& value) {
  if constexpr (std::is_same_v<Value, Color>) return max_component(value) > parameter.highest;
  if constexpr (std::is_same_v<Value, double>) return value > parameter.highest;
  return false;
}

template <class Value>
Color as_color(const Value& value) {
  if constexpr (std::is_same_v<Value, Color>)
    return value;
  else
    return Color::all(double(value));
}

}  // namespace

ordered_json texture_json(const Scene& scene, const TextureUse& use, const PathText& path_text) {
  const Texture& texture = scene.textures[use.texture];
  const TextureUse plain;
  ordered_json result;
  if (texture.kind == TextureKind::checker) {
    result = checker_json(use.low, use.high);
  } else {
    if (texture.kind == TextureKind::image)
      result["file"] = texture.file.empty() ? data_uri_of(texture) : path_text(texture.file);
    if (texture.kind == TextureKind::vertex_colors) result["vertex_colors"] = true;
    if (use.low != plain.low) result["low"] = parameter_json(use.low);
    if (use.high != plain.high) result["high"] = parameter_json(use.high);
  }
  if (use.uv_transform != plain.uv_transform) result["matrix"] = use.uv_transform;
  if (use.wrap_u != plain.wrap_u) result["wrap"] = parameter_json(use.wrap_u);
  if (use.wrap_v != use.wrap_u) result["wrap_v"] = parameter_json(use.wrap_v);
  if (use.uv_set == 1) result["second_uvs"] = true;
  if (use.nearest) result["nearest"] = true;
  if (use.is_srgb) result["srgb"] = *use.is_srgb;
  if (use.channel != plain.channel) result["channel"] = parameter_json(use.channel);
  if (use.power != plain.power) result["power"] = use.power;
  return result;
}

ordered_json material_json(const Scene& scene, uint32_t index, const NameOf& name_of_material,
                           const PathText& path_text) {
  const Material &material = scene.materials[index],
                 plain = default_of_type(material.type, material.medium.has_value());
  ordered_json result{{"type", parameter_json(material.type)}}, textures;
  if (material.type == MaterialType::mix)
    result["parts"] = ordered_json::array({name_of_material(material.parts[0]), name_of_material(material.parts[1])});
  const std::vector<std::string_view> keys = texture_keys(material.type);
  for (size_t slot = 0; slot < material.textures.size(); slot++) {
    const TextureUse& use = material.textures[slot];
    const std::string key(texture_slots[slot].name);
    if (use.texture < 0 || std::ranges::count(keys, key) == 0) continue;
    textures[key] = texture_json(scene, use, path_text);
    if (falls_back_on_luminance(TextureSlot(slot))) textures[key]["channel"] = parameter_json(use.channel);
  }
  for_each_material_parameter([&](const MaterialParameter& parameter, auto member) {
    const auto& value = material.*member;
    if (!is_key_of(parameter, material.type)) return;
    if (parameter.slot != TextureSlot::none && is_above_range(parameter, value))
      move_into_texture(as_color(value), material.texture(parameter.slot),
                        textures[std::string(texture_slots[size_t(parameter.slot)].name)]);
    else if (value != plain.*member || has_texture_for(material, parameter))
      result[std::string(parameter.name)] = parameter_json(value);
  });
  if (result.contains("alpha") || result.contains("alpha_cutoff"))
    result["alpha_mode"] = parameter_json(material.alpha_mode);
  if (!textures.empty()) result["textures"] = textures;
  return result;
}

}  // namespace raykiln
