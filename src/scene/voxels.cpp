#include "scene/voxels.h"

#include <algorithm>
#include <utility>

namespace raykiln {
namespace {

constexpr int key_levels = 8;

uint64_t brick_key(Cell cell) { return cell_key(cell) & ~uint64_t(63); }

}  // namespace

uint64_t cell_key(Cell cell) {
  uint64_t key = 0;
  for (int level = 0; level < key_levels; level++, cell = {cell.x >> 2, cell.y >> 2, cell.z >> 2})
    key |= uint64_t(index_in_brick(cell)) << 6 * level;
  return key;
}

Cell cell_from_key(uint64_t key) {
  Cell cell;
  for (int level = 0; level < key_levels; level++, key >>= 6) cell += cell_in_brick(int(key & 63)) * (1 << 2 * level);
  return cell;
}

const VoxelBrick* VoxelModel::brick_at(Cell cell) const {
  if (min_component(cell) < 0 || max_component(cell) > max_voxel_side) return nullptr;
  const uint64_t key = brick_key(cell);
  const auto found = std::ranges::lower_bound(bricks, key, {}, &VoxelBrick::key);
  return found != bricks.end() && found->key == key ? &*found : nullptr;
}

Box bounds(const VoxelModel& model, const Transform& transform) {
  Box box;
  if (model.bricks.empty()) return box;
  const Box cells{{}, model.size.as<double>()};
  for (int corner = 0; corner < 8; corner++) box.extend((transform * model.from_cells).point(cells.corner(corner)));
  return box;
}

void VoxelCanvas::set(Cell cell, VoxelEntry entry) {
  Brick& brick = bricks_[brick_key(cell)];
  brick.mask |= uint64_t(1) << index_in_brick(cell);
  brick.entries[index_in_brick(cell)] = entry;
  size_ = max(size_, cell + Cell::all(1));
}

VoxelModel VoxelCanvas::to_model(std::vector<VoxelPaint> palette) const {
  VoxelModel model{.size = size_, .palette = std::move(palette)};
  for (const auto& [key, brick] : bricks_) model.bricks.push_back({key, brick.mask});
  std::ranges::sort(model.bricks, {}, &VoxelBrick::key);
  for (VoxelBrick& brick : model.bricks) {
    brick.first_entry = uint32_t(model.entries.size());
    const auto& entries = bricks_.at(brick.key).entries;
    for (uint64_t rest = brick.mask; rest != 0; rest &= rest - 1)
      model.entries.push_back(entries[std::countr_zero(rest)]);
  }
  model.stated_count = model.entries.size();
  return model;
}

}  // namespace raykiln
