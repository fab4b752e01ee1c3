#include "formats/json/layout.h"

#include <nlohmann/json.hpp>

namespace raykiln {
namespace {

using nlohmann::ordered_json;

constexpr size_t line_width = 118;  // leaves room for a comma

// Stops once it is longer than any line.
std::string on_one_line(const ordered_json& value) {
  if (!value.is_structured()) return value.dump();
  std::string text;
  for (auto item = value.begin(); item != value.end() && text.size() <= line_width; ++item) {
    if (item != value.begin()) text += ", ";
    if (value.is_object()) text += ordered_json(item.key()).dump() + ": ";
    text += on_one_line(*item);
  }
  return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

bool has_room(const std::string& text, size_t more) { return text.size() - text.rfind('\n') + more <= line_width; }

void append_value(const ordered_json& value, size_t indent, std::string& text) {
  if (const std::string line = on_one_line(value); !value.is_structured() || has_room(text, line.size())) {
    text += line;
    return;
  }
  text += value.is_object() ? '{' : '[';
  for (auto item = value.begin(); item != value.end(); ++item) {
    const bool is_first = item == value.begin();
    if (!is_first) text += ',';
    const bool runs_on =
        !is_first && value.is_array() && !item->is_object() && has_room(text, on_one_line(*item).size() + 1);
    text += runs_on ? " " : "\n" + std::string(indent + 2, ' ');
    if (value.is_object()) text += ordered_json(item.key()).dump() + ": ";
    append_value(*item, indent + 2, text);
  }
  text += "\n" + std::string(indent, ' ') + (value.is_object() ? '}' : ']');
}

}  // namespace

std::string laid_out(const nlohmann::ordered_json& value) {
  std::string text;
  append_value(value, 0, text);
  return text + "\n";
}

}  // namespace raykiln
