#include "staging/isosurface/surface_blocks.h"

#include <tuple>

#include "core/threads.h"
#include "formats/options/values.h"
#include "staging/isosurface/cubic_patch.h"

namespace raykiln {
namespace {

constexpr int32_t block_side = grid_block_side;

std::vector<Cell> all_blocks_within(const Box& box) {
  CellRange blocks;
  for (int axis = 0; axis < 3; axis++) {
    blocks.first[axis] = int32_t(std::floor(box.lower[axis] / block_side));
    blocks.size[axis] = int32_t(std::floor(box.upper[axis] / block_side)) + 1 - blocks.first[axis];
  }
  if (blocks.count() > 2 * most_grid_blocks)
    throw BadValue("this level encloses all the empty space of a vast grid; choose one on the other side of 0");
  std::vector<Cell> all;
  for (int32_t z = 0; z < blocks.size.z; z++)
    for (int32_t y = 0; y < blocks.size.y; y++)
      for (int32_t x = 0; x < blocks.size.x; x++) all.push_back((blocks.first + Cell{x, y, z}) * block_side);
  return all;
}

// For a level that leaves 0 outside.
std::vector<Cell> blocks_near_values(const VolumeGrid& grid, IsoLevel level) {
  std::vector<Cell> blocks;
  for (const GridBlock& block : grid.blocks)
    if (std::max(block.high, -block.low) * (1 + 2 * cubic_overshoot) > std::abs(level.value))
      blocks.push_back(block.first);
  for (const Cell step : {Cell{block_side, 0, 0}, Cell{0, block_side, 0}, Cell{0, 0, block_side}}) {
    for (size_t count = blocks.size(), i = 0; i < count; i++)
      blocks.insert(blocks.end(), {blocks[i] - step, blocks[i] + step});
    sort_unique(blocks);
  }
  return blocks;
}

// Of a block and the 26 round it.
std::pair<float, float> range_round(const VolumeGrid& grid, Cell first) {
  const auto order = [](const GridBlock& block) { return std::tuple(block.first.z, block.first.y, block.first.x); };
  float low = grid.high, high = grid.low;
  int found = 0;
  for (int row = 0; row < 9; row++) {
    const GridBlock from{first + Cell{-1, row % 3 - 1, row / 3 - 1} * block_side},
        to{from.first + Cell{2 * block_side, 0, 0}};
    for (auto block = std::ranges::lower_bound(grid.blocks, order(from), {}, order);
         block != grid.blocks.end() && order(*block) <= order(to); ++block, found++)
      low = std::min(low, block->low), high = std::max(high, block->high);
  }
  return found == 27 ? std::pair(low, high) : std::pair(std::min(low, 0.0f), std::max(high, 0.0f));
}

}  // namespace

Box block_box(Cell first, const GridRegion& region) {
  return {max(first.as<double>(), region.box.lower),
          min((first + Cell::all(block_side)).as<double>(), region.box.upper)};
}

bool may_hold_surface(Cell first, double low, double high, IsoLevel level, const GridRegion& region) {
  const Box box = block_box(first, region);
  // A cube belongs to the block of its lowest corner.
  if (min_component(box.size()) < 0 ||
      min_component((first + Cell::all(block_side)).as<double>() - region.box.lower) == 0)
    return false;
  bool is_cut = min_component(min(box.lower - region.box.lower, region.box.upper - box.upper)) == 0;
  for (const HalfSpace& slant : region.slants) {
    const double depth = slant.depth(box.center()), reach = dot(abs(slant.outward), box.size()) / 2 + 1e-6;
    if (depth < -reach) return false;
    is_cut |= depth <= reach;
  }
  const double margin = cubic_overshoot * (high - low) + 1e-6 * std::max(high, -low);
  const double a = level.excess(low - margin), b = level.excess(high + margin);
  return std::max(a, b) > 0 && (is_cut || std::min(a, b) <= 0);
}

std::vector<Cell> surface_blocks(const VolumeGrid& grid, IsoLevel level, const GridRegion& region) {
  const std::vector<Cell> near = level.excess(0) > 0 ? all_blocks_within(region.box) : blocks_near_values(grid, level);
  std::vector<uint8_t> is_kept(near.size());
  parallel_for(near.size(), 1024, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
      const auto [low, high] = range_round(grid, near[i]);
      is_kept[i] = uint8_t(may_hold_surface(near[i], low, high, level, region));
    }
  });
  std::vector<Cell> kept;
  for (size_t i = 0; i < near.size(); i++)
    if (is_kept[i] != 0) kept.push_back(near[i]);
  return kept;
}

}  // namespace raykiln
