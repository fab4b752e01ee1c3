// A value of a scene file that knows where it is, so that every complaint names the file and the key.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "formats/options/values.h"
#include "formats/read_context.h"

namespace raykiln {

class Node {
 public:
  // All three must outlive every node below this one.
  Node(const nlohmann::json& value, const std::filesystem::path& file, const ReadContext& context)
      : value_(&value), file_(&file), context_(&context) {}

  bool is_object() const;
  bool is_array() const;
  bool is_string() const;
  bool is_number() const;

  // Fails on any other key, suggesting the nearest of these.
  void allow_keys(const std::vector<std::string_view>& known) const;
  std::optional<Node> find(std::string_view key) const;
  Node at(std::string_view key) const;
  std::vector<std::pair<std::string, Node>> entries() const;
  std::vector<Node> items() const;

  double number(Range range = any_number) const;
  std::vector<double> numbers(size_t count) const;
  std::vector<float> flattened() const;  // of a list of numbers, or of such lists to any depth
  Vec3 vector() const;
  Vec3 direction() const;  // of unit length
  Color color() const;
  bool boolean() const;
  std::string string() const;
  std::filesystem::path path() const;  // of a linked file or pattern, written relative to the scene file

  double number_or(std::string_view key, double fallback, Range range = any_number) const;
  Color color_or(std::string_view key, Color fallback) const;

  // The value as a flag would give it: [1, 2] is "1,2".
  std::string flag_text() const;

  // Runs `parse`, and reports a BadValue from it as a fault of this node.
  template <class Parse>
  auto checked(Parse&& parse) const {
    try {
      return parse();
    } catch (const BadValue& fault) {
      throw error(fault.what());
    }
  }

  template <class Value>
  Value choice(std::initializer_list<std::pair<std::string_view, Value>> choices) const {
    return checked([&] { return choice_from(string(), choices); });
  }

  const ReadContext& context() const { return *context_; }
  Error error(const std::string& cause) const;

 private:
  Node child(const nlohmann::json& value, const std::string& step) const;
  void require(bool is_right_type, std::string_view wanted) const;

  const nlohmann::json* value_;
  const std::filesystem::path* file_;
  const ReadContext* context_;
  std::string place_;
};

}  // namespace raykiln
