#include "render/grid/grid_builder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "render/grid/scan_and_sort.h"

namespace raykiln {
namespace {

constexpr uint32_t most_pairs = UINT32_MAX - (1 << 20);

cl::Buffer allocate_words(const BuildQueue& queue, size_t count) {
  return queue.device().allocate_unset(count * sizeof(uint32_t), "the grid");
}

uint32_t read_word(BuildQueue& queue, const cl::Buffer& buffer, size_t index) {
  queue.finish();
  return queue.device().download<uint32_t>(buffer, 1, index)[0];
}

// One (cell, primitive) pair for each cell that a primitive's box overlaps, in the order of the primitives.
Pairs list_pairs(BuildQueue& queue, const GridPlan& plan, const GridContents& contents, DeviceGrid& grid) {
  const uint32_t primitives = plan.kinds[GRID_BALLS].count + plan.kinds[GRID_TRIANGLES].count;
  const cl::Buffer boxes = allocate_words(queue, 2 * size_t(primitives)),
                   starts = allocate_words(queue, primitives + 1);
  for (uint32_t index = 0, first = 0; index < plan.kinds.size(); first += plan.kinds[index++].count) {
    const GridPlan::Kind& kind = plan.kinds[index];
    queue.run("count_cells", queue.each_of(kind.count), grid.levels, first, kind.first_level,
              uint32_t(!kind.choices.empty()), queue.device().upload(kind.choices, "the grid"),
              index == GRID_BALLS ? contents.balls : contents.triangles, kind.count - contents.stick_count,
              contents.sticks, boxes, starts);
  }
  // The last count is undefined, and is in no sum.
  exclusive_scan(queue, starts, primitives + 1);
  grid.pair_count = read_word(queue, starts, primitives);
  if (grid.pair_count > most_pairs)
    throw input_error("the grid's cells would hold more than ", most_pairs, " entries; use --accel bvh");

  Pairs pairs{allocate_words(queue, grid.pair_count),
              allocate_words(queue, size_t(grid.pair_count) + GRID_ITEM_PADDING)};
  queue.run("write_pairs", queue.each_of(grid.pair_count), grid.levels, primitives, boxes, starts, pairs.keys,
            pairs.values);
  return pairs;
}

void fill_cells(BuildQueue& queue, const GridPlan& plan, Pairs pairs, DeviceGrid& grid) {
  const Pairs sorted =
      sort_pairs(queue, std::move(pairs), grid.pair_count, std::bit_width(std::max(plan.cell_count, 1U) - 1));
  grid.items = sorted.values;
  grid.cells = allocate_words(queue, size_t(plan.cell_count) + 1);
  queue.run("find_ranges", queue.each_of(plan.cell_count + 1), grid.pair_count, sorted.keys, grid.cells);
}

// Rays then read a cell's balls in one go, and without waiting for its items.
cl::Buffer copy_balls(BuildQueue& queue, const GridPlan& plan, const DeviceGrid& grid, const cl::Buffer& balls) {
  const uint32_t levels = plan.kinds[GRID_BALLS].level_count;
  const uint32_t pairs =
      read_word(queue, grid.cells, levels < plan.levels.size() ? plan.levels[levels].first_cell : plan.cell_count);
  const size_t bytes = (size_t(pairs) + GRID_ITEM_PADDING) * sizeof(float4);
  const DeviceInfo& info = queue.device().info();
  if (bytes > std::min(info.max_allocation_bytes, info.memory_bytes / 8)) return {};
  cl::Buffer copies = queue.device().allocate_unset(bytes, "the grid");
  queue.run("copy_balls", queue.each_of(pairs), grid.items, balls, copies);
  return copies;
}

cl::Buffer measure_clearances(BuildQueue& queue, const GridPlan& plan, const DeviceGrid& grid) {
  const uint32_t blocks = plan.cell_count / GRID_BLOCK_CELLS;
  const BuildQueue::Work work = queue.each_of(blocks);
  cl::Buffer before = queue.device().allocate_unset(blocks, "the grid"),
             after = queue.device().allocate_unset(blocks, "the grid");
  queue.run("mark_blocks", work, grid.cells, before);
  for (uint32_t axis = 0; axis < 3; axis++) {
    queue.run("spread_clearances", work, grid.levels, uint32_t(plan.levels.size()), axis, before, after);
    std::swap(before, after);
  }
  return before;
}

}  // namespace

DeviceGrid build_grid(BuildQueue& queue, const GridPlan& plan, const GridContents& contents) {
  DeviceGrid grid{.levels = queue.device().upload(plan.levels, "the grid")};
  fill_cells(queue, plan, list_pairs(queue, plan, contents, grid), grid);
  grid.balls = copy_balls(queue, plan, grid, contents.balls);
  grid.clearances = measure_clearances(queue, plan, grid);
  queue.finish();
  for (const cl::Buffer* buffer : {&grid.levels, &grid.cells, &grid.items, &grid.clearances, &grid.balls})
    if ((*buffer)() != nullptr) grid.bytes += buffer->getInfo<CL_MEM_SIZE>();
  return grid;
}

}  // namespace raykiln
