#include "formats/json/document.h"

#include <nlohmann/json.hpp>
#include <set>

#include "core/error.h"

namespace raykiln {

using nlohmann::json;

namespace {

// A first pass that finds what the tree-building parser lets through, or reports without a place.
class SyntaxCheck : public json::json_sax_t {
 public:
  SyntaxCheck(std::string_view text, const std::string& file_name) : text_(text), file_name_(file_name) {}

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(size_t) override { return open(); }
  bool start_array(size_t) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    if (!open_keys_.back().insert(name).second)
      throw input_error(file_name_, ": the key \"", name, "\" is given twice in one object; remove one");
    return true;
  }

  bool parse_error(size_t position, const std::string&, const json::exception& error) override {
    const std::string_view before = text_.substr(0, position > 0 ? position - 1 : 0);
    const size_t line = std::count(before.begin(), before.end(), '\n') + 1;
    const size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    std::string_view cause = error.what();
    for (const std::string_view preamble_end : {"] ", " - "})
      if (const size_t at = cause.find(preamble_end); at != std::string_view::npos)
        cause.remove_prefix(at + preamble_end.size());
    throw input_error(file_name_, ": line ", line, ", column ", column, ": not valid JSON: ", cause.substr(0, 200));
  }

 private:
  bool open() {
    constexpr size_t deepest = 64;
    if (open_keys_.size() == deepest) throw input_error(file_name_, ": nested more than ", deepest, " deep");
    open_keys_.emplace_back();
    return true;
  }
  bool close() {
    open_keys_.pop_back();
    return true;
  }

  std::string_view text_;
  const std::string& file_name_;
  std::vector<std::set<std::string>> open_keys_;
};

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

json parse_json(std::string_view text, const std::string& file_name) {
  SyntaxCheck check(text, file_name);
  json::sax_parse(text, &check, json::input_format_t::json, true, true);
  return json::parse(text, nullptr, true, true);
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
