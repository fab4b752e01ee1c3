#include "formats/json/materials.h"

#include <nlohmann/json.hpp>
#include <type_traits>

#include "formats/json/assignments.h"
#include "formats/json/material_words.h"
#include "formats/json/stock_materials.h"
#include "scene/metals.h"

namespace raykiln {
namespace {

std::vector<std::string_view> material_keys(MaterialType type) {
  std::vector<std::string_view> keys{"type", "textures", "medium", "outer_medium"};
  for_each_material_parameter([&](const MaterialParameter& parameter, auto) {
    if (is_key_of(parameter, type)) keys.push_back(parameter.name);
  });
  if (type == MaterialType::conductor) keys.emplace_back("metal");
  if (type == MaterialType::mix) keys.emplace_back("parts");
  return keys;
}

template <class Value>
void read_parameter(const Node& node, const MaterialParameter& parameter, bool has_texture, Value& value) {
  const auto given = node.find(parameter.name);
  if constexpr (std::is_same_v<Value, double>) {
    value = node.number_or(parameter.name, has_texture ? 1 : value, {parameter.lowest, parameter.highest});
  } else if constexpr (std::is_same_v<Value, Color>) {
    value = node.color_or(parameter.name, has_texture ? Color::all(1) : value);
    if (parameter.highest == 1 && max_component(value) > 1)
      throw given->error(
          "a surface cannot return more light than it gets: keep each channel within 0 to 1, "
          "write sRGB as \"#rrggbb\", or use \"emission\"");
  } else if constexpr (std::is_same_v<Value, bool>) {
    if (given) value = given->boolean();
  } else {
    if (given) value = given->choice(words_for<Value>);
  }
}

void read_metal(const Node& node, Material& material) {
  const auto name = node.find("metal");
  if (!name) return;
  if (node.find("eta") || node.find("k")) throw name->error("give either a metal, or eta and k");
  const std::optional<Metal> metal = metal_named(name->string());
  if (!metal)
    throw name->error(concat("unknown metal \"", name->string(), "\"; ", suggest(name->string(), metal_names())));
  material.eta = metal->eta;
  material.k = metal->k;
}

// The default mode is opaque, under which a given alpha or cutoff would do nothing.
void choose_alpha_mode(const Node& node, Material& material) {
  if (node.find("alpha_mode")) return;
  if (material.alpha < 1 || material.texture(TextureSlot::alpha).texture >= 0) material.alpha_mode = AlphaMode::blend;
  if (node.find("alpha_cutoff")) material.alpha_mode = AlphaMode::mask;
}

void check_media(const Node& node, const Material& material) {
  using enum MaterialType;
  if (!material.nests) return;
  if (material.outer_medium)
    throw node.at("outer_medium").error(R"(needs "nests": false; round a solid that nests lies the scene's "fog")");
  if (!material.medium) return;
  if (material.thin_walled) throw node.at("medium").error("a thin wall has no inside, so it cannot hold a medium");
  const MaterialType type = material.type;
  if (type == mirror || type == conductor || type == mix || (type == principled && !material.transmits()))
    throw node.at("medium").error(concat("a ", word_for(type), " material",
                                         type == principled ? " without transmission" : "",
                                         " cannot hold a medium; use diffuse, plastic, pbr, glass or invisible"));
}

}  // namespace

Node JsonMaterials::stock_node(const std::string& name, const Node& mention) {
  static const std::filesystem::path no_file;
  return {stock_materials()[name], no_file, mention.context()};
}

void JsonMaterials::read_named(const Node& block) {
  const auto entries = block.entries();
  for (const auto& [name, node] : entries) named_.emplace(name, Named{node, std::nullopt});
  for (const auto& entry : entries) index_of_named(entry.first, 0);
}

uint32_t JsonMaterials::index_of(const Node& material, int depth) {
  if (depth > deepest_mix)
    throw material.error(concat("this mix is a part of itself, or of more than ", deepest_mix, " mixes in a row"));
  if (!material.is_string()) return add(material, depth);
  const std::string name = material.string();
  if (named_.contains(name)) return index_of_named(name, depth);
  if (stock_materials().contains(name)) {
    named_.emplace(name, Named{stock_node(name, material), std::nullopt});
    return index_of_named(name, depth);
  }
  std::vector<std::string_view> known;
  for (auto stock = stock_materials().begin(); stock != stock_materials().end(); ++stock) known.push_back(stock.key());
  for (const auto& entry : named_) known.push_back(entry.first);
  throw material.error(concat("unknown material \"", name, "\"; ", suggest(name, known)));
}

uint32_t JsonMaterials::index_of_flag(const std::string& text, const ReadContext& context) {
  const std::filesystem::path source = "--material";
  const nlohmann::json value = trim(text).starts_with('{') ? parse_json(text, source.string()) : nlohmann::json(text);
  return index_of(Node(value, source, context));
}

MaterialChange JsonMaterials::read_change(const std::string& name, const Node& node) {
  if (node.is_string() || node.find("type")) return {name, index_of(node)};
  MaterialChange change{name};
  std::vector<std::string_view> keys;
  for_each_material_parameter([&](const MaterialParameter& parameter, auto member) {
    if (!is_key_of(parameter, MaterialType::pbr)) return;
    keys.push_back(parameter.name);
    if (node.find(parameter.name))
      read_parameter(node, parameter, false, change.values.*member), change.keys.push_back(parameter.name);
  });
  node.allow_keys(keys);
  choose_alpha_mode(node, change.values);
  if (change.values.alpha_mode != AlphaMode::opaque) change.keys.emplace_back("alpha_mode");
  return change;
}

uint32_t JsonMaterials::index_of_named(const std::string& name, int depth) {
  Named& named = named_.at(name);
  if (!named.index) {
    const bool is_stock = named.node.is_string() && stock_materials().contains(named.node.string());
    named.index = add(is_stock ? stock_node(named.node.string(), named.node) : named.node, depth);
    materials_.back().name = name;
  }
  return *named.index;
}

uint32_t JsonMaterials::add(const Node& node, int depth) {
  const auto type = node.find("type");
  Material material = default_of_type(type ? type->choice(words_for<MaterialType>) : MaterialType::diffuse,
                                      node.find("medium").has_value());
  node.allow_keys(material_keys(material.type));
  if (const auto textures = node.find("textures")) {
    textures->allow_keys(texture_keys(material.type));
    for (size_t slot = 0; slot < material.textures.size(); slot++)
      if (const auto use = textures->find(texture_slots[slot].name))
        material.textures[slot] = textures_.read_use(*use, TextureSlot(slot));
  }
  for_each_material_parameter([&](const MaterialParameter& parameter, auto member) {
    if (is_key_of(parameter, material.type))
      read_parameter(node, parameter, has_texture_for(material, parameter), material.*member);
  });
  read_metal(node, material);
  choose_alpha_mode(node, material);
  if (const auto medium = node.find("medium")) material.medium = media_.index_of(*medium);
  if (const auto medium = node.find("outer_medium")) material.outer_medium = media_.index_of(*medium);
  check_media(node, material);
  if (material.type == MaterialType::mix) {
    const std::vector<Node> parts = node.at("parts").items();
    if (parts.size() != 2) throw node.at("parts").error("needs two materials; for more, make one of them a mix");
    material.parts = {index_of(parts[0], depth + 1), index_of(parts[1], depth + 1)};
  }
  materials_.push_back(std::move(material));
  return uint32_t(materials_.size() - 1);
}

}  // namespace raykiln
