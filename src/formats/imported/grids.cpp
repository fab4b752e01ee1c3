#include "formats/imported/grids.h"

namespace raykiln {
namespace {

std::vector<Color> colors_in(const VolumeGrid& grid, CellRange range) {
  std::vector<Color> colors(range.count());
  std::vector<float> values(range.count());
  for (int channel = 0; channel < 3; channel++) {
    if (uint32_t(channel) < grid.channels) grid.read(range, uint32_t(channel), values);
    for (size_t i = 0; i < values.size(); i++) colors[i][channel] = values[i];
  }
  return colors;
}

class DerivedSamples : public GridSamples {
 public:
  DerivedSamples(SharedGrid source, std::function<Color(Color)> change)
      : source_(std::move(source)), change_(std::move(change)) {}

  void read(CellRange range, uint32_t channel, std::span<float> values) const override {
    const std::vector<Color> colors = colors_in(*source_, range);
    for (size_t i = 0; i < colors.size(); i++)
      values[i] = colors[i] == Color{} ? 0 : float(change_(colors[i])[int(channel)]);
  }

 private:
  SharedGrid source_;
  std::function<Color(Color)> change_;
};

}  // namespace

Transform cells_filling(Box box, Cell size) {
  const Vec3 cell{box.size().x / size.x, box.size().y / size.y, box.size().z / size.z};
  return translation(box.lower + cell / 2) * scaling(cell);
}

SharedGrid unit_grid() {
  const Cell size = Cell::all(1);
  return surveyed({.name = "density",
                   .size = size,
                   .from_cells = cells_filling(unit_cube, size),
                   .edge = GridEdge::clamped,
                   .samples = samples_in_memory(size, 1, {1})});
}

SharedGrid with_lookup(const SharedGrid& grid, GridEdge edge, bool is_nearest) {
  auto changed = std::make_shared<VolumeGrid>(*grid);
  changed->edge = edge, changed->is_nearest = is_nearest;
  return changed;
}

SharedGrid derived_grid(const SharedGrid& source, uint32_t channels, std::function<Color(Color)> change) {
  VolumeGrid grid{.name = source->name,
                  .size = source->size,
                  .channels = channels,
                  .from_cells = source->from_cells,
                  .edge = source->edge,
                  .is_nearest = source->is_nearest,
                  .samples = std::make_shared<DerivedSamples>(source, std::move(change))};
  std::vector<Cell> blocks(source->blocks.size());
  std::ranges::transform(source->blocks, blocks.begin(), &GridBlock::first);
  return surveyed(std::move(grid), std::move(blocks));
}

GreyedGrid greyed(const SharedGrid& grid) {
  if (grid->channels == 1) return {grid};
  const auto grey = [](Color color) { return Color::all(mean(max(color, Color{}))); };
  Color sum, sum_of_squares, sum_with_grey;
  for (const GridBlock& block : grid->blocks)
    for_each_sample(*grid, block, [&](Cell, Color color) {
      color = max(color, Color{});
      sum += color, sum_of_squares += color * color, sum_with_grey += color * grey(color);
    });
  const Color hue = mean(sum) > 0 ? sum / mean(sum) : Color::all(1);
  // The sum of the squares of (colour - hue x grey), multiplied out.
  const double error = mean(sum_of_squares - hue * sum_with_grey * 2 + hue * hue * mean(sum_with_grey));
  return {derived_grid(grid, 1, grey), hue, error > square(0.01) * mean(sum_of_squares)};
}

void for_each_sample(const VolumeGrid& grid, const GridBlock& block, const std::function<void(Cell, Color)>& visit) {
  const CellRange range{block.first, min(grid.size - block.first, Cell::all(grid_block_side))};
  const std::vector<Color> colors = colors_in(grid, range);
  auto next = colors.begin();
  for (int32_t z = 0; z < range.size.z; z++)
    for (int32_t y = 0; y < range.size.y; y++)
      for (int32_t x = 0; x < range.size.x; x++) visit(range.first + Cell{x, y, z}, *next++);
}

}  // namespace raykiln
