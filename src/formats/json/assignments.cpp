#include "formats/json/assignments.h"

#include <nlohmann/json.hpp>
#include <vector>

#include "core/error.h"
#include "formats/file_limits.h"
#include "formats/json/syntax.h"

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
