// How the rows of a particle file become spheres.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/color.h"

namespace raykiln {

template <class Value>
struct PerType {
  std::optional<Value> all;
  std::vector<std::pair<std::string, Value>> types;  // these win over `all`, and later ones over earlier
};

// A test of a column, as in z<12.
struct Comparison {
  std::string column;
  bool less = false, equal = false, greater = false;  // the outcomes that pass
  std::vector<std::string> values;                    // several only for = and !=

  bool is_ordering() const { return less != greater; }
};

struct ParticleSettings {
  PerType<double> radius;
  std::optional<double> radius_scale;
  PerType<Color> color;
  std::optional<std::string> color_by, colormap;
  std::optional<std::array<double, 2>> color_range;
  std::vector<Comparison> select;
  std::optional<bool> box;
};

}  // namespace raykiln
