// An element of a Mitsuba scene: a plug-in, or one of its parameters.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/error.h"
#include "formats/options/values.h"

namespace raykiln::mitsuba {

// The parts of a list, which commas or blanks separate.
std::vector<std::string_view> words_of(std::string_view list);

// Each question about a parameter marks it as read, so that what nobody asked for can be reported.
struct Element {
  std::string tag;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::vector<Element> children;
  const Element* target = nullptr;  // of a <ref>
  std::shared_ptr<const std::filesystem::path> file;
  uint32_t line = 0;
  bool is_old = false;  // written for Mitsuba 0.6 or earlier, whose defaults and plug-ins differ
  mutable bool is_read = false;

  std::string place() const { return concat(file->string(), ":", line, ": "); }
  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(place(), parts...);
  }
  // As in: the bsdf "phong".
  std::string description() const;

  std::optional<std::string_view> find_attribute(std::string_view key) const;
  std::string_view attribute(std::string_view key) const;
  std::string_view name() const { return find_attribute("name").value_or(""); }
  std::string_view type() const { return find_attribute("type").value_or(""); }

  // These judge texts of this element.
  double to_number(std::string_view text, Range range = any_number) const;
  std::vector<double> to_numbers(std::string_view list) const;
  // From three numbers, or one for all.
  Vec3 to_triple(std::string_view list) const;
  // From `value`, or else from `x`, `y` and `z`.
  Vec3 coordinates(double missing = 0) const;

  // What a reference stands for, or else the element itself.
  const Element& resolved() const { return target != nullptr ? *target : *this; }
  // The parameter of that name, or null.
  const Element* find(std::string_view parameter) const;
  const Element& at(std::string_view parameter) const;
  // The plug-ins of one kind within this one, whatever their names.
  std::vector<const Element*> nested(std::string_view kind) const;
  const Element* first_nested(std::string_view kind) const;

  double number(std::string_view parameter, double fallback, Range range = any_number) const;
  bool boolean(std::string_view parameter, bool fallback) const;
  // In lower case.
  std::string word(std::string_view parameter, std::string_view fallback) const;

  // For parameters that make no difference to the picture.
  void ignore(std::initializer_list<std::string_view> parameters) const;
  void ignore_the_rest() const;
};

}  // namespace raykiln::mitsuba
