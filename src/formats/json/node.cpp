#include "formats/json/node.h"

#include <nlohmann/json.hpp>

#include "formats/file_pattern.h"
#include "formats/linked_file.h"

namespace raykiln {

using nlohmann::json;

namespace {

std::string text_of(const json& value) { return value.dump(-1, ' ', false, json::error_handler_t::replace); }

}  // namespace

bool Node::is_object() const { return value_->is_object(); }
bool Node::is_array() const { return value_->is_array(); }
bool Node::is_number() const { return value_->is_number(); }
bool Node::is_string() const { return value_->is_string(); }

Error Node::error(const std::string& cause) const {
  return input_error(file_->string(), ": ", place_, place_.empty() ? "" : ": ", cause);
}

void Node::require(bool is_right_type, std::string_view wanted) const {
  if (!is_right_type) throw error(concat("must be ", wanted, ", not ", text_of(*value_).substr(0, 60)));
}

Node Node::child(const json& value, const std::string& step) const {
  Node node(value, *file_, *context_);
  node.place_ = place_ + (place_.empty() || value_->is_array() ? "" : ".") + step;
  return node;
}

void Node::allow_keys(const std::vector<std::string_view>& known) const {
  require(is_object(), "an object");
  for (const auto& [key, value] : value_->items())
    if (std::find(known.begin(), known.end(), key) == known.end())
      throw child(value, key).error("unknown key; " + suggest(key, known));
}

std::optional<Node> Node::find(std::string_view key) const {
  require(is_object(), "an object");
  const auto found = value_->find(std::string(key));
  return found == value_->end() ? std::nullopt : std::optional(child(*found, found.key()));
}

Node Node::at(std::string_view key) const {
  if (std::optional<Node> node = find(key)) return *std::move(node);
  throw error(concat("the key \"", key, "\" is missing"));
}

std::vector<std::pair<std::string, Node>> Node::entries() const {
  require(is_object(), "an object");
  std::vector<std::pair<std::string, Node>> nodes;
  for (const auto& [key, value] : value_->items()) nodes.emplace_back(key, child(value, key));
  return nodes;
}

std::vector<Node> Node::items() const {
  require(value_->is_array(), "a list");
  std::vector<Node> nodes;
  nodes.reserve(value_->size());
  for (const json& item : *value_) nodes.push_back(child(item, "[" + std::to_string(nodes.size()) + "]"));
  return nodes;
}

double Node::number(Range range) const {
  require(value_->is_number(), "a finite number");
  return checked([&] { return check_range(value_->get<double>(), range); });
}

std::vector<double> Node::numbers(size_t count) const {
  require(value_->is_array() && value_->size() == count, "a list of " + std::to_string(count) + " numbers");
  std::vector<double> values;
  for (const Node& item : items()) values.push_back(item.number());
  return values;
}

std::vector<float> Node::flattened() const {
  require(is_array(), "a list of numbers");
  std::vector<float> values;
  const auto append = [&](const auto& self, const json& list) -> void {
    for (const json& item : list) {
      if (item.is_array())
        self(self, item);
      else if (item.is_number() && std::abs(item.get<double>()) <= largest_number)
        values.push_back(item.get<float>());
      else
        throw error(concat("must hold only finite numbers, not ", text_of(item).substr(0, 60)));
    }
  };
  append(append, *value_);
  return values;
}

Vec3 Node::vector() const {
  const std::vector<double> values = numbers(3);
  return {values[0], values[1], values[2]};
}

Vec3 Node::direction() const {
  const Vec3 unit = normalize(vector());
  require(is_finite(unit), "a direction");
  return unit;
}

Color Node::color() const {
  if (is_string()) return checked([&] { return color_from(string()); });
  require(value_->is_number() || value_->is_array(), "a colour: [r, g, b], one number or \"#rrggbb\"");
  const Color value = value_->is_number() ? Color::all(number()) : vector();
  checked([&] { return check_range(min_component(value), non_negative); });
  return value;
}

bool Node::boolean() const {
  require(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::string Node::string() const {
  require(is_string(), "a string");
  return value_->get<std::string>();
}

// A bare file's scene names the file itself, which was given on the command line and may be a pipe.
std::filesystem::path Node::path() const {
  require(!string().empty(), "the name of a file");
  std::filesystem::path linked = file_->parent_path() / string();
  if (linked == std::filesystem::absolute(*file_)) return linked;
  for (const std::filesystem::path& file : files_named(linked)) {
    context_->note_input(file);
    if (const std::filesystem::path& root = context_->asset_root; !root.empty() && !lies_below(file, root))
      throw error(concat(file.string(), " is not below the --asset-root, ", root.string()));
    if (std::error_code unknown; !std::filesystem::exists(file, unknown))
      throw error(concat(file.string(), " does not exist"));
    if (may_block(file)) throw error(concat(file.string(), " is empty, or is a pipe or a device"));
  }
  return linked;
}

double Node::number_or(std::string_view key, double fallback, Range range) const {
  const auto node = find(key);
  return node ? node->number(range) : fallback;
}

Color Node::color_or(std::string_view key, Color fallback) const {
  const auto node = find(key);
  return node ? node->color() : fallback;
}

std::string Node::flag_text() const {
  if (is_string()) return string();
  if (!is_array()) return text_of(*value_);
  // The items are all strings, or else keep their JSON spelling, so that a mixed list is refused.
  const bool has_words = std::all_of(value_->begin(), value_->end(), [](const json& item) { return item.is_string(); });
  std::string text;
  for (const json& item : *value_) text += "," + (has_words ? item.get<std::string>() : text_of(item));
  return text.erase(0, 1);
}

}  // namespace raykiln
