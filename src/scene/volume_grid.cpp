#include "scene/volume_grid.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <tuple>

#include "core/error.h"
#include "core/hash.h"
#include "core/integers.h"
#include "core/threads.h"

namespace raykiln {
namespace {

class SamplesInMemory : public GridSamples {
 public:
  SamplesInMemory(Cell size, uint32_t channels, std::vector<float> values)
      : whole_{{}, size}, channels_(channels), values_(std::move(values)) {}

  void read(CellRange range, uint32_t channel, std::span<float> values) const override {
    auto next = values.begin();
    for (int32_t z = 0; z < range.size.z; z++) {
      for (int32_t y = 0; y < range.size.y; y++) {
        const size_t first = whole_.index_of(range.first + Cell{0, y, z});
        for (int32_t x = 0; x < range.size.x; x++) *next++ = values_[(first + x) * channels_ + channel];
      }
    }
  }

 private:
  CellRange whole_;
  uint32_t channels_;
  std::vector<float> values_;
};

// Beyond `known`, cells take the nearest value within it, or else 0.
void pad(CellRange known, std::span<const float> inner, CellRange range, bool clamps, std::span<float> values) {
  auto next = values.begin();
  const Cell last = known.first + known.size - Cell::all(1);
  for (int32_t z = 0; z < range.size.z; z++) {
    for (int32_t y = 0; y < range.size.y; y++) {
      for (int32_t x = 0; x < range.size.x; x++) {
        const Cell cell = range.first + Cell{x, y, z}, nearest = min(max(cell, known.first), last);
        *next++ = clamps || cell == nearest ? inner[known.index_of(nearest)] : 0;
      }
    }
  }
}

void check_shape(const VolumeGrid& grid) {
  const std::string name = grid.file.empty() ? grid.name : grid.file.string();
  if (min_component(grid.size) < 1 || max_component(grid.size) > longest_grid_side)
    throw input_error(name, ": a grid of ", grid.size.x, "x", grid.size.y, "x", grid.size.z,
                      " samples is not within the limits of 1 and ", longest_grid_side, " to a side");
  const Transform& axes = grid.from_cells;
  const double volume = std::abs(axes.determinant());
  if (!std::isnormal(volume) || volume < 1e-6 * length(axes.x) * length(axes.y) * length(axes.z) ||
      !is_finite(axes.origin))
    throw input_error(name, ": the grid's cells have no volume, or no finite place");
}

// The build keeps the compiler from vectorising, and these loops see every sample of a grid.
using FourFloats = float __attribute__((vector_size(16)));

FourFloats four_from(const float* values) {
  FourFloats four;
  std::memcpy(&four, values, sizeof four);
  return four;
}

void clear_what_is_not_finite(std::span<float> values) {
  size_t i = 0;
  for (; i + 4 <= values.size(); i += 4) {
    const FourFloats four = four_from(&values[i]), finite = four * 0 == 0 ? four : FourFloats{};
    std::memcpy(&values[i], &finite, sizeof finite);
  }
  for (; i < values.size(); i++) values[i] = std::isfinite(values[i]) ? values[i] : 0;
}

std::pair<float, float> range_of(std::span<const float> values) {
  FourFloats lows = FourFloats{} + values[0], highs = lows;
  size_t i = 0;
  for (; i + 8 <= values.size(); i += 8) {
    const FourFloats a = four_from(&values[i]), b = four_from(&values[i + 4]);
    const FourFloats lower = a < b ? a : b, higher = a > b ? a : b;
    lows = lower < lows ? lower : lows, highs = higher > highs ? higher : highs;
  }
  float low = std::min({lows[0], lows[1], lows[2], lows[3]}), high = std::max({highs[0], highs[1], highs[2], highs[3]});
  for (; i < values.size(); i++) low = std::min(low, values[i]), high = std::max(high, values[i]);
  return {low, high};
}

struct BlockSurvey {
  GridBlock block;
  uint64_t hash;
};

// `strip_values` has one channel after another.
BlockSurvey survey_block(CellRange strip, std::span<const float> strip_values, int32_t offset, std::span<float> room) {
  const int32_t width = std::min(grid_block_side, strip.size.x - offset);
  float* end = room.data();
  for (size_t row = offset; row < strip_values.size(); row += strip.size.x, end += width) {
    if (width == grid_block_side)
      std::memcpy(end, &strip_values[row], grid_block_side * sizeof(float));
    else
      std::copy_n(&strip_values[row], width, end);
  }
  const std::span values(room.data(), end);
  const auto [low, high] = range_of(values);
  const Cell first = strip.first + Cell{offset, 0, 0};
  const uint64_t place = uint64_t(first.z) << 40 | uint64_t(first.y) << 20 | uint64_t(first.x);
  return {{first, low, high}, hash_bytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, place)};
}

// Blocks that follow each other along x are read as one strip, whose long rows suit files and caches.
void survey_strips(const VolumeGrid& grid, std::span<BlockSurvey> surveys) {
  constexpr size_t longest_strip = 31;
  std::vector<float> values, room(CellRange{{}, Cell::all(grid_block_side)}.count() * grid.channels);
  for (size_t count = 0; !surveys.empty(); surveys = surveys.subspan(count)) {
    const Cell first = surveys[0].block.first;
    const auto continues = [&](size_t i) {
      return surveys[i].block.first == first + Cell{int32_t(i), 0, 0} * grid_block_side;
    };
    for (count = 1; count < std::min(longest_strip, surveys.size()) && continues(count);) count++;
    const CellRange strip{first, min(grid.size - first, Cell{int32_t(count), 1, 1} * grid_block_side)};
    values.resize(std::max(values.size(), strip.count() * grid.channels));
    const std::span used(values.data(), strip.count() * grid.channels);
    for (uint32_t channel = 0; channel < grid.channels; channel++)
      grid.read(strip, channel, used.subspan(channel * strip.count(), strip.count()));
    for (size_t i = 0; i < count; i++) surveys[i] = survey_block(strip, used, int32_t(i) * grid_block_side, room);
  }
}

CellRange blocks_of(const VolumeGrid& grid) {
  const auto count = [](int32_t side) { return int32_t(divide_up(side, grid_block_side)); };
  return {{}, {count(grid.size.x), count(grid.size.y), count(grid.size.z)}};
}

SharedGrid survey_blocks(VolumeGrid grid, size_t count, const std::function<Cell(size_t)>& first_of) {
  constexpr size_t blocks_at_once = 1 << 14;
  std::vector<BlockSurvey> surveys;
  grid.blocks.clear(), grid.hash = 0;
  for (size_t done = 0; done < count; done += blocks_at_once) {
    surveys.resize(std::min(blocks_at_once, count - done));
    parallel_for(surveys.size(), 256, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; i++) surveys[i].block.first = first_of(done + i);
      survey_strips(grid, std::span(surveys).subspan(begin, end - begin));
    });
    for (const auto& [block, hash] : surveys)
      if (block.low != 0 || block.high != 0) grid.blocks.push_back(block), grid.hash += hash;
    if (grid.blocks.size() > most_grid_blocks)
      throw input_error(grid.file.string(), ": the grid fills more than the limit of ", most_grid_blocks,
                        " blocks of 8x8x8 samples");
  }
  grid.low = grid.high = grid.blocks.size() == blocks_of(grid).count() ? grid.blocks[0].low : 0;
  for (const GridBlock& block : grid.blocks)
    grid.low = std::min(grid.low, block.low), grid.high = std::max(grid.high, block.high);
  return std::make_shared<VolumeGrid>(std::move(grid));
}

}  // namespace

std::shared_ptr<const GridSamples> samples_in_memory(Cell size, uint32_t channels, std::vector<float> values) {
  return std::make_shared<SamplesInMemory>(size, channels, std::move(values));
}

void VolumeGrid::read(CellRange range, uint32_t channel, std::span<float> values) const {
  const auto within = [this](Cell cell) { return min(max(cell, Cell{}), size - Cell::all(1)); };
  const Cell first = within(range.first);
  const CellRange known{first, within(range.first + range.size - Cell::all(1)) - first + Cell::all(1)};
  if (known.first == range.first && known.size == range.size) {
    samples->read(range, channel, values);
  } else {
    std::vector<float> inner(known.count());
    samples->read(known, channel, inner);
    pad(known, inner, range, edge == GridEdge::clamped, values);
  }
  clear_what_is_not_finite(values);
}

Box VolumeGrid::extent() const {
  Box box{{}, (size - Cell::all(1)).as<double>()};
  for (int axis = 0; axis < 3; axis++) {
    // A single slice is one cell thick.
    const double margin = edge == GridEdge::fading ? 1 : edge == GridEdge::sharp && size[axis] > 1 ? 0 : 0.5;
    box.lower[axis] -= margin, box.upper[axis] += margin;
  }
  return box;
}

Box VolumeGrid::filled_extent() const {
  Box box;
  for (const GridBlock& block : blocks)
    box.extend(Box{(block.first - Cell::all(1)).as<double>(), (block.first + Cell::all(grid_block_side)).as<double>()});
  return box.empty() ? box : Box{max(box.lower, extent().lower), min(box.upper, extent().upper)};
}

SharedGrid surveyed(VolumeGrid grid) {
  check_shape(grid);
  const CellRange blocks = blocks_of(grid);
  return survey_blocks(std::move(grid), blocks.count(), [&](size_t i) { return blocks.cell_at(i) * grid_block_side; });
}

SharedGrid surveyed(VolumeGrid grid, std::vector<Cell> blocks) {
  check_shape(grid);
  std::erase_if(blocks, [&](Cell first) { return min_component(first) < 0 || min_component(grid.size - first) <= 0; });
  sort_unique(blocks);
  return survey_blocks(std::move(grid), blocks.size(), [&](size_t i) { return blocks[i]; });
}

void sort_unique(std::vector<Cell>& cells) {
  std::ranges::sort(cells, {}, [](Cell cell) { return std::tuple(cell.z, cell.y, cell.x); });
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

}  // namespace raykiln
