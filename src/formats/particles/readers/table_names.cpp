#include "formats/particles/readers/table_names.h"

#include <algorithm>

#include "core/text.h"

namespace raykiln {
namespace {

std::string plain_name(std::string_view field) {
  const size_t unit = field.find_first_of("([/");
  const bool is_index = unit != std::string_view::npos && unit + 1 < field.size() && field[unit] == '[' &&
                        field[unit + 1] >= '0' && field[unit + 1] <= '9';
  std::string name = lower_case(without_blanks(is_index || unit == 0 ? field : field.substr(0, unit)));
  std::erase(name, '\'');
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '.'; }, '_');
  return replace_all(name, "colour", "color");
}

}  // namespace

std::vector<std::string> column_names(const Fields& header) {
  std::vector<std::string> names;
  for (const std::string_view field : header)
    names.push_back(field.empty() ? concat("column", names.size() + 1) : plain_name(field));

  // ParaView numbers the parts of a vector.
  for (size_t i = 0; i + 2 < names.size(); i++) {
    if (!names[i].ends_with(":0") && !names[i].ends_with("_0")) continue;
    const std::string stem = names[i].substr(0, names[i].size() - 1);
    if (names[i + 1] != stem + "1" || names[i + 2] != stem + "2") continue;
    for (int axis = 0; axis < 3; axis++) names[i + axis] = stem.substr(0, stem.size() - 1) + "_" + "xyz"[axis];
  }
  const auto adopt = [&](const char* name, std::initializer_list<std::string_view> others) {
    const auto other = std::ranges::find_first_of(names, others);
    if (other != names.end() && std::ranges::count(names, name) == 0) *other = name;
  };
  adopt("element", {"species", "symbol", "elem"});
  adopt("color", {"hex", "rgb", "hex_color", "color_hex"});
  return names;
}

std::optional<Axes> find_axes(const std::vector<std::string>& names) {
  for (const std::string word : {"", "points", "point", "position", "positions", "pos", "coordinates", "coordinate",
                                 "coords", "coord", "center", "centre", "centroid", "location", "p", "r", "c"}) {
    Axes axes;
    for (size_t i = names.size(); i-- > 0;) {
      std::string name = names[i];
      std::erase_if(name, [](char c) { return c == '_' || c == '-' || c == ':'; });
      for (int axis = 0; axis < 3; axis++)
        if (name == word + "xyz"[axis] || name == "xyz"[axis] + word) axes[axis] = i;
    }
    if (axes[0] && axes[1]) return axes;
  }
  return std::nullopt;
}

}  // namespace raykiln
