#include "formats/options/grid_choice.h"

#include "formats/options/values.h"

namespace raykiln {

const SharedGrid& grid_named(const VolumeFrame& frame, const std::string& name) {
  std::vector<std::string_view> names;
  for (const SharedGrid& grid : frame.grids) {
    if (grid->name == (name.empty() ? "density" : name)) return grid;
    names.push_back(grid->name);
  }
  const auto index = name.empty() ? 0 : parse_integer(name).value_or(-1);
  if (index >= 0 && size_t(index) < frame.grids.size()) return frame.grids[size_t(index)];
  throw BadValue(concat("there is no grid \"", name, "\"; ", suggest(name, names)));
}

}  // namespace raykiln
