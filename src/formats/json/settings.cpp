#include "formats/json/settings.h"

namespace raykiln {
namespace {

// A repeatable option takes a list of strings, or an object whose {"O": 0.7} stands for "O=0.7".
void apply_option(const SettingDefinition& definition, const Node& node, Settings& settings) {
  const auto apply = [&](const Node& value, const std::string& prefix) {
    value.checked([&] { definition.apply(settings, prefix + value.flag_text()); });
  };
  if (definition.repeatable && node.is_object())
    for (const auto& [key, value] : node.entries()) apply(value, key + "=");
  else if (definition.repeatable && node.is_array() && std::ranges::all_of(node.items(), &Node::is_string))
    for (const Node& item : node.items()) apply(item, "");
  else
    apply(node, "");
}

}  // namespace

Settings read_options(const Node& block, std::span<const SettingDefinition> definitions,
                      std::vector<std::string_view> other_keys) {
  Settings settings;
  std::vector<std::string> keys;
  for (const SettingDefinition& definition : definitions) {
    keys.push_back(replace_all(std::string(definition.name), "-", "_"));
    if (const auto node = block.find(keys.back())) apply_option(definition, *node, settings);
  }
  if (!settings.particles.naming.topology.empty()) settings.particles.naming.topology = block.at("topology").path();
  other_keys.insert(other_keys.end(), keys.begin(), keys.end());
  block.allow_keys(other_keys);
  return settings;
}

}  // namespace raykiln
