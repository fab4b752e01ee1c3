// The types that --radius and --color name, and the elements among them.
#pragma once

#include <map>

#include "staging/particles/columns.h"

namespace raykiln {

// The element column, or else a type column whose labels are all elements. Null without either.
const Column* element_column(const ParticleFrame& frame);

struct TypeName {
  std::string column, label;
};

// Looks for the name in each of the columns in turn. Throws BadValue.
TypeName find_type(const ParticleFrame& frame, const std::vector<std::string>& columns, const std::string& name);

// Values that a user gave to some types: by column, and then by label.
template <class Value>
using TypeValues = std::map<std::string, std::map<std::string, Value>>;

// A value for each particle of one frame, through its category in a column.
template <class Value>
class CategoryLookup {
 public:
  template <class ValueOfLabel>
  CategoryLookup(const Column& column, const ValueOfLabel& value_of) : categories_(column) {
    for (const std::string& label : categories_.names()) values_.push_back(value_of(label));
  }

  const Value& operator[](size_t i) const { return values_[categories_[i]]; }

 private:
  Categories categories_;
  std::vector<Value> values_;
};

// The values that a user gave, for the particles of one frame.
template <class Value>
class Overrides {
 public:
  Overrides(const TypeValues<Value>& values, const ParticleFrame& frame) {
    for (const auto& entry : values)
      if (const Column* column = find_column(frame, entry.first))
        lookups_.emplace_back(*column, [&](const std::string& label) {
          return entry.second.contains(label) ? std::optional(entry.second.at(label)) : std::nullopt;
        });
  }

  std::optional<Value> operator[](size_t i) const {
    for (const auto& lookup : lookups_)
      if (lookup[i]) return lookup[i];
    return std::nullopt;
  }

 private:
  std::vector<CategoryLookup<std::optional<Value>>> lookups_;
};

}  // namespace raykiln
