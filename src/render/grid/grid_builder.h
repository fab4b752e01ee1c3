// Fills the grids of a plan, on the device. The host reads back only how many pairs there are.
#pragma once

#include "accel/grid/grid_plan.h"
#include "render/grid/build_queue.h"

namespace raykiln {

// The arrays of shared/grid_records.h.
struct DeviceGrid {
  cl::Buffer levels, cells, items, clearances;
  cl::Buffer balls;  // in the order of the items; none where memory is short
  uint32_t pair_count = 0;
  uint64_t bytes = 0;
};

// What a plan was made for.
struct GridContents {
  cl::Buffer balls, triangles, sticks;
  uint32_t stick_count = 0;  // the last balls only bound them
};

DeviceGrid build_grid(BuildQueue& queue, const GridPlan& plan, const GridContents& contents);

}  // namespace raykiln
