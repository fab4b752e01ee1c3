#include "formats/options/grid_choice.h"

#include "formats/options/values.h"

namespace raykiln {

const SharedGrid* find_grid(const VolumeFrame& frame, const std::string& name) {
  for (const SharedGrid& grid : frame.grids)
    if (grid->name == (name.empty() ? "density" : name)) return &grid;
  const auto index = name.empty() ? 0 : parse_integer(name).value_or(-1);
  return index >= 0 && size_t(index) < frame.grids.size() ? &frame.grids[size_t(index)] : nullptr;
}

const SharedGrid& grid_named(const VolumeFrame& frame, const std::string& name) {
  if (const SharedGrid* grid = find_grid(frame, name)) return *grid;
  std::vector<std::string_view> names(frame.grids.size());
  std::ranges::transform(frame.grids, names.begin(),
                         [](const SharedGrid& grid) { return std::string_view(grid->name); });
  throw BadValue(concat("there is no grid \"", name, "\"; ", suggest(name, names)));
}

}  // namespace raykiln
