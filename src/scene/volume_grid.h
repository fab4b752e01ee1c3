// Values on a lattice. They stay wherever their reader keeps them, which may be the file, and are read by the block.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "scene/voxels.h"

namespace raykiln {

constexpr int32_t grid_block_side = 8;
constexpr int32_t longest_grid_side = 1 << 17;
constexpr size_t most_grid_blocks = 1 << 25;  // that are not all zero

// Values are listed with x running fastest, and z slowest.
struct CellRange {
  Cell first, size;

  size_t count() const { return size_t(size.x) * size_t(size.y) * size_t(size.z); }
  size_t index_of(Cell cell) const {
    return (size_t(cell.z - first.z) * size_t(size.y) + size_t(cell.y - first.y)) * size_t(size.x) +
           size_t(cell.x - first.x);
  }
  Cell cell_at(size_t index) const {
    const auto width = size_t(size.x), height = size_t(size.y);
    return first + Cell{int32_t(index % width), int32_t(index / width % height), int32_t(index / width / height)};
  }
};

class GridSamples {
 public:
  virtual ~GridSamples() = default;

  // The range lies within the grid. Several threads may read at once.
  virtual void read(CellRange range, uint32_t channel, std::span<float> values) const = 0;
};

// The channels of a sample lie together.
std::shared_ptr<const GridSamples> samples_in_memory(Cell size, uint32_t channels, std::vector<float> values);

// How a grid ends beyond its outermost samples.
enum class GridEdge {
  sharp,    // right at them, as measurements do
  fading,   // it falls to 0 over one cell, as in OpenVDB
  cut,      // likewise, but it ends after half a cell, as in pbrt
  clamped,  // it keeps their values for half a cell, as in Mitsuba
};

struct GridBlock {
  Cell first;       // a multiple of grid_block_side
  float low, high;  // of all channels
};

struct VolumeGrid {
  std::string name;
  std::filesystem::path file;  // where it is one that a JSON scene could name
  Cell size;                   // in samples, at most longest_grid_side
  uint32_t channels = 1;       // or 3, for a colour
  Transform from_cells;        // to the file's own coordinates; samples lie at whole numbers from 0
  GridEdge edge = GridEdge::sharp;
  bool is_nearest = false;  // otherwise it is interpolated linearly
  std::shared_ptr<const GridSamples> samples;

  // These are found by `surveyed`.
  std::vector<GridBlock> blocks;  // those that are not all zero, sorted by z, y and x
  float low = 0, high = 0;
  uint64_t hash = 0;  // of the values

  // For any range. What is not finite is 0, and so is what lies beyond a grid that is not clamped.
  void read(CellRange range, uint32_t channel, std::span<float> values) const;

  // The part of the lattice in which the grid holds, and a box round all that is not zero in it. Both are in cells.
  Box extent() const;
  Box filled_extent() const;
};

using SharedGrid = std::shared_ptr<const VolumeGrid>;

// Reads all of a grid once, on all threads. Throws an input error past the limits above, or if its cells are flat.
SharedGrid surveyed(VolumeGrid grid);
// For a grid that is zero but for the blocks with these first cells. They may repeat, or lie beyond it.
SharedGrid surveyed(VolumeGrid grid, std::vector<Cell> blocks);

// Sorts cells by z, y and x, and drops those that repeat.
void sort_unique(std::vector<Cell>& cells);

}  // namespace raykiln
