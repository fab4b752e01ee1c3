#include "staging/volumes/derived_grids.h"

#include "staging/isosurface/cubic_patch.h"

namespace raykiln {
namespace {

using ReadSamples = std::function<void(CellRange, uint32_t channel, std::span<float>)>;

class ComputedSamples : public GridSamples {
 public:
  explicit ComputedSamples(ReadSamples compute) : compute_(std::move(compute)) {}

  void read(CellRange range, uint32_t channel, std::span<float> values) const override {
    compute_(range, channel, values);
  }

 private:
  ReadSamples compute_;
};

// With one channel, and not yet surveyed.
VolumeGrid on_lattice_of(const VolumeGrid& grid, ReadSamples compute) {
  return {.name = grid.name,
          .size = grid.size,
          .from_cells = grid.from_cells,
          .edge = grid.edge,
          .is_nearest = grid.is_nearest,
          .samples = std::make_shared<ComputedSamples>(std::move(compute))};
}

std::vector<Cell> filled_blocks(const VolumeGrid& grid) {
  std::vector<Cell> blocks(grid.blocks.size());
  std::ranges::transform(grid.blocks, blocks.begin(), &GridBlock::first);
  return blocks;
}

void read_round_the_period(const VolumeGrid& grid, CellRange range, std::span<float> values) {
  // The range falls into up to eight parts, by whether it is past the last sample along each axis.
  const Cell within = min(range.size, grid.size - range.first);
  if (within == range.size) return grid.read(range, 0, values);
  for (int corner = 0; corner < 8; corner++) {
    CellRange part{range.first, within};
    Cell shift;
    for (int axis = 0; axis < 3; axis++)
      if ((corner >> axis & 1) != 0)
        part.first[axis] = 0, part.size[axis] = range.size[axis] - within[axis], shift[axis] = grid.size[axis];
    if (part.count() == 0) continue;
    std::vector<float> found(part.count());
    grid.read(part, 0, found);
    for (size_t i = 0; i < found.size(); i++) values[range.index_of(part.cell_at(i) + shift)] = found[i];
  }
}

constexpr int32_t blur_reach = 4;

// The range shrinks by that reach at both ends.
std::vector<float> blurred_along(int axis, const std::vector<float>& values, CellRange& range) {
  constexpr float binomial[2 * blur_reach + 1] = {1, 8, 28, 56, 70, 56, 28, 8, 1};
  const CellRange wide = range;
  const size_t stride = axis == 0 ? 1 : size_t(wide.size.x) * size_t(axis == 1 ? 1 : wide.size.y);
  range.first[axis] += blur_reach, range.size[axis] -= 2 * blur_reach;
  std::vector<float> blurred(range.count());
  for (size_t row = 0; row < blurred.size(); row += size_t(range.size.x)) {
    const float* first = &values[wide.index_of(range.cell_at(row)) - blur_reach * stride];
    for (size_t tap = 0; tap < std::size(binomial); tap++)
      for (size_t x = 0; x < size_t(range.size.x); x++)
        blurred[row + x] += binomial[tap] / 256 * first[x + tap * stride];
  }
  return blurred;
}

}  // namespace

SharedGrid magnitude_grid(const SharedGrid& grid) {
  if (grid->channels == 1) return grid;
  const auto compute = [grid](CellRange range, uint32_t, std::span<float> values) {
    std::vector<float> y(values.size()), z(values.size());
    grid->read(range, 0, values), grid->read(range, 1, y), grid->read(range, 2, z);
    for (size_t i = 0; i < values.size(); i++) values[i] = std::hypot(values[i], y[i], z[i]);
  };
  return surveyed(on_lattice_of(*grid, compute), filled_blocks(*grid));
}

SharedGrid closed_period(const SharedGrid& grid) {
  VolumeGrid closed = on_lattice_of(*grid, [grid](CellRange range, uint32_t, std::span<float> values) {
    read_round_the_period(*grid, range, values);
  });
  closed.size += Cell::all(1), closed.edge = GridEdge::sharp;
  return surveyed(std::move(closed));
}

SharedGrid refined_grid(const SharedGrid& grid) {
  constexpr int32_t wanted_side = 128, finest = 4;
  const int32_t steps = std::min(wanted_side / max_component(grid->size), finest);
  if (steps < 2 || min_component(grid->size) == 1) return grid;
  VolumeGrid fine = on_lattice_of(*grid, [grid, steps](CellRange range, uint32_t, std::span<float> values) {
    std::array<std::vector<double>, 3> places;
    for (int axis = 0; axis < 3; axis++)
      for (int32_t i = 0; i < range.size[axis]; i++) places[axis].push_back(double(range.first[axis] + i) / steps);
    const Box box{range.first.as<double>() / steps, (range.first + range.size).as<double>() / steps};
    std::ranges::copy(CubicPatch(*grid, box).values({places[0], places[1], places[2]}), values.begin());
  });
  fine.size = (grid->size - Cell::all(1)) * steps + Cell::all(1);
  fine.from_cells = grid->from_cells * scaling(Vec3::all(1.0 / steps));
  return surveyed(std::move(fine));
}

SharedGrid smoothed_mask(const SharedGrid& mask) {
  VolumeGrid source = on_lattice_of(*mask, {});
  source.samples = mask->samples, source.edge = mask->edge == GridEdge::sharp ? GridEdge::clamped : mask->edge;
  const auto compute = [source, full = mask->high](CellRange range, uint32_t, std::span<float> values) {
    CellRange wide{range.first - Cell::all(blur_reach), range.size + Cell::all(2 * blur_reach)};
    std::vector<float> blurred(wide.count());
    source.read(wide, 0, blurred), source.read(range, 0, values);
    for (int axis = 0; axis < 3; axis++) blurred = blurred_along(axis, blurred, wide);
    // What the blur would erase, such as a thread, is mirrored back to its side.
    for (size_t i = 0; i < values.size(); i++)
      values[i] = (values[i] > full / 2) == (blurred[i] > full / 2) ? blurred[i] : full - blurred[i];
  };
  return surveyed(on_lattice_of(*mask, compute), filled_blocks(*mask));
}

SharedGrid mapped_grid(const SharedGrid& grid, std::function<float(float)> map, std::vector<HalfSpace> cuts) {
  const bool stays_sparse = map(0) == 0;
  VolumeGrid mapped = on_lattice_of(
      *grid, [grid, map = std::move(map), cuts = std::move(cuts)](CellRange range, uint32_t, std::span<float> values) {
        grid->read(range, 0, values);
        std::ranges::transform(values, values.begin(), std::cref(map));
        // The cut is spread over a cell, so that a slanted one has no steps.
        for (const HalfSpace& cut : cuts)
          for (size_t i = 0; i < values.size(); i++)
            values[i] *= float(std::clamp(0.5 + cut.depth(range.cell_at(i).as<double>()), 0.0, 1.0));
      });
  return stays_sparse ? surveyed(std::move(mapped), filled_blocks(*grid)) : surveyed(std::move(mapped));
}

SharedGrid colored_grid(const SharedGrid& grid, std::function<Color(float)> map, const VolumeGrid& density) {
  VolumeGrid colored =
      on_lattice_of(*grid, [grid, map = std::move(map)](CellRange range, uint32_t channel, std::span<float> values) {
        grid->read(range, 0, values);
        for (float& value : values) value = float(map(value)[int(channel)]);
      });
  colored.channels = 3;
  return surveyed(std::move(colored), filled_blocks(density));
}

}  // namespace raykiln
