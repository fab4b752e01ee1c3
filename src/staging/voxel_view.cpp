#include "staging/voxel_view.h"

#include <bit>
#include <bitset>

#include "staging/camera_choice.h"

namespace raykiln {
namespace {

constexpr int32_t most_patches = 64;  // along a side of the model's box

// The shares of the box's lower and upper side on an axis that have a voxel close behind them.
std::array<double, 2> side_cover(const VoxelModel& model, int axis) {
  const int u = (axis + 1) % 3, v = (axis + 2) % 3;
  const Cell size = model.size, patches = min(size, Cell::all(most_patches));
  const int32_t depth = (size[axis] + 3) / 4;
  std::bitset<size_t(most_patches) * most_patches> lower, upper;
  for (const VoxelBrick& brick : model.bricks) {
    const Cell first = cell_from_key(brick.key);
    for (uint64_t rest = brick.mask; rest != 0; rest &= rest - 1) {
      const Cell cell = first + cell_in_brick(std::countr_zero(rest));
      const int32_t patch = cell[u] * patches[u] / size[u] + cell[v] * patches[v] / size[v] * most_patches;
      if (cell[axis] < depth) lower.set(patch);
      if (cell[axis] >= size[axis] - depth) upper.set(patch);
    }
  }
  const double all = double(patches[u]) * patches[v];
  return {double(lower.count()) / all, double(upper.count()) / all};
}

bool is_more_closed(double cover, double opposite) { return cover > opposite + 0.2; }
bool is_wall(double cover, double opposite) { return cover > 0.6 && is_more_closed(cover, opposite); }

}  // namespace

std::optional<std::array<double, 2>> view_into_room(const VoxelModel& model) {
  if (model.bricks.empty()) return {};
  const auto [floor, ceiling] = side_cover(model, 2);
  if (!is_wall(floor, ceiling)) return {};
  const auto [left, right] = side_cover(model, 0);
  const auto [front, back] = side_cover(model, 1);
  if (!is_wall(left, right) && !is_wall(right, left) && !is_wall(front, back) && !is_wall(back, front)) return {};
  std::array<double, 2> view = three_quarter_view;
  if (is_more_closed(front, back)) view[0] = 180 - view[0];
  if (is_more_closed(right, left)) view[0] = 360 - view[0];
  return view == three_quarter_view ? std::nullopt : std::optional(view);
}

}  // namespace raykiln
