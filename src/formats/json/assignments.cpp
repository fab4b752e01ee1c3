#include "formats/json/assignments.h"

#include <nlohmann/json.hpp>
#include <vector>

#include "core/error.h"
#include "formats/file_limits.h"
#include "formats/json/stock_materials.h"
#include "formats/json/syntax.h"
#include "scene/material_parameters.h"

namespace raykiln {

using nlohmann::json;

namespace {

// JSON where it is that, a list for "1,2,3", and otherwise the text itself.
json value_from(const std::string& text, const std::string& file_name) {
  for (const std::string& candidate : {text, "[" + text + "]"})
    if (!text.empty() && json::accept(candidate)) return parse_json(candidate, file_name);
  return text;
}

json* find_item(json& list, std::string_view step) {
  for (json& item : list)
    if (item.is_object() && item.contains("name") && item["name"] == std::string(step)) return &item;
  const auto index = parse_integer(step);
  return index && *index >= 0 && size_t(*index) < list.size() ? &list[*index] : nullptr;
}

bool has_models(const json& document) {
  const auto is_model = [](const json& object) {
    return object.contains("type") && (object["type"] == "mesh" || object["type"] == "voxels");
  };
  return document.contains("objects") && std::any_of(document["objects"].begin(), document["objects"].end(), is_model);
}

// A material that the scene does not define is taken to be a model's. Those often have dots in their names. Null for
// any other key.
json* value_of_model_material(json& document, std::vector<std::string_view> steps) {
  if (steps.size() < 2 || steps[0] != "materials" || !has_models(document)) return nullptr;
  const std::string first(steps[1]);
  const auto uses_it = [&](const json& object) { return object.contains("material") && object["material"] == first; };
  if ((document.contains("materials") && document["materials"].contains(first)) ||
      std::any_of(document["objects"].begin(), document["objects"].end(), uses_it))
    return nullptr;
  bool names_key = steps.back() == "type" || steps.back() == "metal";
  for_each_material_parameter(
      [&](const MaterialParameter& parameter, auto) { names_key |= parameter.name == steps.back(); });
  names_key &= steps.size() > 2;
  json& block = document["model_materials"];
  if (!block.is_object()) block = json::object();
  json& material = block[join({steps.begin() + 1, steps.end() - int(names_key)}, ".")];
  if (!names_key) return &material;
  if (material.is_string() && stock_materials().contains(material))
    material = stock_materials()[material.get<std::string>()];
  return material.is_object() || material.is_null() ? &material[std::string(steps.back())] : nullptr;
}

}  // namespace

void check_scene_bytes(uint64_t bytes, const std::string& file_name) {
  if (bytes > file_limits::scene_bytes)
    throw input_error(file_name, ": it is larger than the limit of ", format_bytes(file_limits::scene_bytes),
                      " for a scene; keep large geometry in a model or a particle file");
}

json parse_json(std::string_view text, const std::string& file_name) {
  check_scene_bytes(text.size(), file_name);
  return parse_json_text(std::string(text), file_name, RepeatedKeys::refused);
}

void apply_assignment(json& document, std::string_view assignment, const std::string& file_name) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos || equals == 0)
    throw usage_error("--set ", assignment, ": write KEY=VALUE, as in materials.glass.ior=1.33");
  const auto failure = [&](const auto&... cause) {
    return input_error(file_name, ": --set ", assignment, ": ", cause...);
  };

  const std::vector<std::string_view> steps = split(assignment.substr(0, equals), '.');
  if (json* value = value_of_model_material(document, steps)) {
    *value = value_from(std::string(assignment.substr(equals + 1)), file_name);
    return;
  }
  json* node = &document;
  for (size_t i = 0; i < steps.size(); i++) {
    const std::string step(steps[i]);
    if (node->is_array()) {
      const size_t size = node->size();
      node = find_item(*node, step);
      if (node == nullptr) throw failure("none of the list's ", size, " items has the name or index \"", step, "\"");
      continue;
    }
    if (!node->is_object() && !node->is_null()) throw failure("\"", step, "\" is inside a plain value; set it whole");
    // The last step and a top-level block may be new; the scene's reader judges them. Any other is a slip.
    if (i > 0 && i + 1 < steps.size() && !node->contains(step)) {
      std::vector<std::string_view> known;
      for (auto entry = node->begin(); entry != node->end(); ++entry) known.push_back(entry.key());
      throw failure("there is no \"", step, "\"; ", suggest(step, known));
    }
    node = &(*node)[step];
  }
  *node = value_from(std::string(assignment.substr(equals + 1)), file_name);
}

}  // namespace raykiln
