// One directive of a pbrt file, with its arguments and its list of parameters.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/transform.h"

namespace raykiln::pbrt {

struct Parameter {
  std::string type, name;
  std::vector<double> numbers;
  std::vector<std::string> strings;  // also true and false
  uint64_t line = 0;
  mutable bool is_used = false;
};

struct Statement {
  std::string keyword;
  std::vector<double> arguments;
  std::vector<std::string> names;  // its quoted arguments
  std::vector<Parameter> parameters;
  const Statement* defaults = nullptr;  // asked for the parameters that this one lacks

  std::string_view file;
  uint64_t line = 0;
  uint64_t order = 0;  // among the statements of all files
  Transform to_world;  // the current transform, where it stands

  // Each of these marks the parameter as used, and throws if it has the wrong kind or number of values.
  const Parameter* find(std::string_view name) const;
  double number(std::string_view name, double fallback) const;
  int64_t integer(std::string_view name, int64_t fallback, int64_t lowest, int64_t highest) const;
  bool flag(std::string_view name, bool fallback) const;
  std::string text(std::string_view name, std::string_view fallback = "") const;
  Vec3 vector(std::string_view name, Vec3 fallback) const;
  // Whole groups of `group` numbers; none if the parameter is absent. Only `numbers` checks their range.
  std::span<const double> numbers(std::string_view name, size_t group = 1) const;
  std::span<const double> unchecked_numbers(std::string_view name, size_t group) const;

  // For parameters that do not change the picture.
  void ignore(std::initializer_list<std::string_view> harmless) const;

  // The "sphere" of Shape "sphere".
  std::string type() const;

  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(file, ":", line, ": ", parts...);
  }
  template <class... Parts>
  Error error_in(const Parameter& parameter, const Parts&... parts) const {
    return input_error(file, ":", parameter.line, ": \"", parameter.type, " ", parameter.name, "\" ", parts...);
  }
};

}  // namespace raykiln::pbrt
