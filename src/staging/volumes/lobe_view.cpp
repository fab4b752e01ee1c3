#include "staging/volumes/lobe_view.h"

#include <map>

#include "scene/up_axis.h"
#include "staging/camera_choice.h"

namespace raykiln {
namespace {

struct LobePoint {
  Vec3 place;  // with Y up
  bool is_negative;
};

std::vector<LobePoint> points_in_lobes(const VolumeGrid& grid, double level, int32_t stride, UpAxis up) {
  const Transform upright = inverse(from_y_up(up)) * grid.from_cells;
  std::vector<LobePoint> points;
  std::vector<float> row(size_t(grid.size.x));
  for (int32_t z = 0; z < grid.size.z; z += stride) {
    for (int32_t y = 0; y < grid.size.y; y += stride) {
      grid.read({{0, y, z}, {grid.size.x, 1, 1}}, 0, row);
      for (int32_t x = 0; x < grid.size.x; x += stride)
        if (std::abs(row[x]) > level) points.push_back({upright.vector(Cell{x, y, z}.as<double>()), row[x] < 0});
    }
  }
  return points;
}

// Of the pixels that show any lobe.
double share_with_both_signs(const std::vector<LobePoint>& points, std::array<double, 2> orbit, double pixel) {
  const Vec3 right = direction_at(radians(orbit[0] + 90), 0),
             up = direction_at(radians(orbit[0]), radians(orbit[1] + 90));
  std::map<std::array<double, 2>, int> signs;
  for (const auto& [place, is_negative] : points)
    signs[{std::floor(dot(place, right) / pixel), std::floor(dot(place, up) / pixel)}] |= is_negative ? 2 : 1;
  return double(std::ranges::count_if(signs, [](const auto& entry) { return entry.second == 3; })) /
         double(signs.size());
}

}  // namespace

std::array<double, 2> view_between_lobes(const Field& field, UpAxis up) {
  constexpr int32_t most_points_to_a_side = 80;
  constexpr double elevation = 20, cost_of_a_degree = 2e-4;
  const VolumeGrid& grid = *field.grid;
  const int32_t stride = max_component(grid.size) / most_points_to_a_side + 1;
  const std::vector<LobePoint> points = points_in_lobes(grid, field.customary_level(), stride, up);
  const double pixel = stride * std::cbrt(std::abs(grid.from_cells.determinant()));

  std::array best = three_quarter_view;
  double least_cost = infinity;
  for (int turn = -90; turn < 90 && !points.empty(); turn += 10) {
    const std::array orbit{three_quarter_view[0] + turn, elevation};
    const double cost = share_with_both_signs(points, orbit, pixel) + cost_of_a_degree * std::abs(turn);
    if (cost < least_cost) least_cost = cost, best = orbit;
  }
  return best;
}

}  // namespace raykiln
