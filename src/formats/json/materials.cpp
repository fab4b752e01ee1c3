#include "formats/json/materials.h"

#include <type_traits>

#include "formats/file_limits.h"
#include "formats/images/textures.h"
#include "formats/input.h"
#include "scene/material_parameters.h"

namespace raykiln {
namespace {

Material default_of_type(const Node& node) {
  using enum MaterialType;
  Material material;
  if (const auto type = node.find("type"))
    material.type =
        type->choice<MaterialType>({{"diffuse", diffuse}, {"mirror", mirror}, {"glass", glass}, {"pbr", pbr}});
  if (material.type == mirror || material.type == glass) material.color = Color::all(1);
  if (material.type == pbr) material.roughness = 0.5;
  return material;
}

std::vector<std::string_view> material_keys(MaterialType type) {
  std::vector<std::string_view> keys{"type", "textures"};
  for_each_material_parameter([&](const MaterialParameter& parameter, auto) {
    if (parameter.is_json_key_of(type)) keys.push_back(parameter.name);
  });
  return keys;
}

// The normal map, and the slots of the type's parameters.
std::vector<std::string_view> texture_keys(MaterialType type) {
  std::vector<std::string_view> keys{"normal"};
  for_each_material_parameter([&](const MaterialParameter& parameter, auto) {
    if (!parameter.is_json_key_of(type) || parameter.slot == TextureSlot::none) return;
    const std::string_view slot = texture_slots[size_t(parameter.slot)].name;
    if (std::ranges::count(keys, slot) == 0) keys.push_back(slot);
  });
  return keys;
}

// A parameter with a texture is 1 unless it is given, so that the texture shows as it is.
template <class Value>
void read_parameter(const Node& node, const MaterialParameter& parameter, bool has_texture, Value& value) {
  const auto given = node.find(parameter.name);
  if constexpr (std::is_same_v<Value, bool>) {
    if (given) value = given->boolean();
  } else if constexpr (std::is_same_v<Value, double>) {
    value = node.number_or(parameter.name, has_texture ? 1 : value, {parameter.lowest, parameter.highest});
  } else if constexpr (std::is_same_v<Value, Color>) {
    value = node.color_or(parameter.name, has_texture ? Color::all(1) : value);
    if (parameter.highest == 1 && max_component(value) > 1)
      throw given->error(
          "a surface cannot return more light than it gets: keep each channel within 0 to 1, "
          "write sRGB as \"#rrggbb\", or use \"emission\"");
  }
}

}  // namespace

Material JsonMaterials::read(const Node& node) {
  Material material = default_of_type(node);
  node.allow_keys(material_keys(material.type));
  if (const auto textures = node.find("textures")) read_textures(*textures, material);
  for_each_material_parameter([&](const MaterialParameter& parameter, auto member) {
    const bool has_texture = parameter.slot != TextureSlot::none && material.texture(parameter.slot).texture >= 0;
    if (parameter.is_json_key_of(material.type)) read_parameter(node, parameter, has_texture, material.*member);
  });
  return material;
}

void JsonMaterials::read_textures(const Node& node, Material& material) {
  node.allow_keys(texture_keys(material.type));
  for (size_t slot = 0; slot < material.textures.size(); slot++)
    if (const auto use = node.find(texture_slots[slot].name)) material.textures[slot] = read_use(*use);
}

TextureUse JsonMaterials::read_use(const Node& node) {
  if (node.is_string()) return {.texture = texture_in(node)};
  node.allow_keys({"file", "scale", "wrap", "nearest"});
  TextureUse use{.texture = texture_in(node.at("file"))};
  if (const auto scale = node.find("scale")) {
    const std::vector<double> times = scale->is_number() ? std::vector(2, scale->number()) : scale->numbers(2);
    use.uv_transform = {float(times[0]), 0, 0, 0, float(times[1]), 0};
  }
  if (const auto wrap = node.find("wrap"))
    use.wrap_u = use.wrap_v =
        wrap->choice<Wrap>({{"repeat", Wrap::repeat}, {"clamp", Wrap::clamp}, {"mirror", Wrap::mirror}});
  if (const auto nearest = node.find("nearest")) use.nearest = nearest->boolean();
  return use;
}

// The user named it, so unlike a model's, an image that cannot be read is an error.
int JsonMaterials::texture_in(const Node& file) {
  const std::filesystem::path path = file.path();
  const auto [entry, is_new] = by_file_.try_emplace(path, int(textures_.size()));
  if (!is_new) return entry->second;
  const auto fail = [&](const std::string& message) { throw file.error(message); };
  textures_.push_back(std::move(decode_textures({{file.string(), read_input(path)}}, path, fail)[0]));
  texels_ += textures_.back().rgba.size() / 4;
  if (texels_ > file_limits::model_texels)
    throw file.error(
        concat("the scene's textures have more than ", file_limits::model_texels, " texels; scale them down"));
  return entry->second;
}

}  // namespace raykiln
