#include "staging/isosurface/region.h"

#include "formats/options/values.h"

namespace raykiln {

bool is_of_a_coordinate(const Comparison& test) {
  return test.column == "x" || test.column == "y" || test.column == "z";
}

std::vector<HalfSpace> cuts_through(const VolumeGrid& grid, const std::vector<Comparison>& selection) {
  std::vector<HalfSpace> cuts;
  for (const Comparison& test : selection) {
    if (!is_of_a_coordinate(test)) continue;
    if (!test.is_ordering()) throw BadValue(concat("a grid is cut with < or >, as in '", test.column, "<0'"));
    const int axis = test.column[0] - 'x';
    const Transform& axes = grid.from_cells;
    const Vec3 rise{axes.x[axis], axes.y[axis], axes.z[axis]};
    const double scale = (test.less ? 1 : -1) / length(rise);
    cuts.push_back({rise * scale, (number_from(test.values[0]) - axes.origin[axis]) * scale});
  }
  return cuts;
}

GridRegion::GridRegion(const VolumeGrid& grid, const std::vector<Comparison>& selection) : box(grid.extent()) {
  for (const HalfSpace& cut : cuts_through(grid, selection)) {
    const int axis = Box{{}, abs(cut.outward)}.longest_axis();
    if (std::abs(cut.outward[axis]) < 1 - 1e-12)
      slants.push_back(cut);
    else if (cut.outward[axis] > 0)
      box.upper[axis] = std::min(box.upper[axis], cut.offset);
    else
      box.lower[axis] = std::max(box.lower[axis], -cut.offset);
  }
}

}  // namespace raykiln
