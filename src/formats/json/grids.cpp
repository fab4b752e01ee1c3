#include "formats/json/grids.h"

#include "formats/imported/grids.h"
#include "formats/json/transform.h"
#include "formats/json/words.h"
#include "formats/options/grid_choice.h"

namespace raykiln {
namespace {

Cell read_grid_size(const Node& node) {
  const Vec3 size = node.vector();
  if (min_component(size) < 1 || max_component(size) > longest_grid_side || size != size.as<int32_t>().as<double>())
    throw node.error(concat("must be three whole numbers from 1 to ", longest_grid_side));
  return size.as<int32_t>();
}

SharedGrid read_listed_grid(const Node& node) {
  const Cell size = read_grid_size(node.at("size"));
  std::vector<float> values = node.at("values").flattened();
  const size_t count = CellRange{{}, size}.count();
  if (values.size() != count && values.size() != 3 * count)
    throw node.at("values").error(
        concat("has ", values.size(), " numbers, and this size needs ", count, ", or ", 3 * count, " for colours"));
  const auto channels = uint32_t(values.size() / count);
  return surveyed({.name = "values",
                   .size = size,
                   .channels = channels,
                   .from_cells = cells_filling(unit_cube, size),
                   .edge = GridEdge::clamped,
                   .samples = samples_in_memory(size, channels, std::move(values))});
}

SharedGrid read_grid_lookup(const Node& node, const SharedGrid& grid) {
  const GridEdge edge = word_or(node, "edge", grid->edge);
  const bool is_nearest = node.find("nearest") ? node.at("nearest").boolean() : grid->is_nearest;
  return edge == grid->edge && is_nearest == grid->is_nearest ? grid : with_lookup(grid, edge, is_nearest);
}

}  // namespace

PlacedGrid JsonGrids::read(const Node& node) {
  if (node.is_string()) return {from_file(node, std::nullopt)};
  node.allow_keys({"file", "grid", "size", "values", "transform", "edge", "nearest"});
  const auto file = node.find("file");
  if (file ? node.find("size") || node.find("values") : node.find("grid") || !node.find("values"))
    throw node.error(R"(needs either a "file" and perhaps its "grid", or "size" and "values")");
  const SharedGrid grid = file ? from_file(*file, node.find("grid")) : read_listed_grid(node);
  return {read_grid_lookup(node, grid), read_transform(node)};
}

SharedGrid JsonGrids::from_file(const Node& file, const std::optional<Node>& name) {
  const std::filesystem::path path = file.path();
  if (!files_.contains(path)) files_.emplace(path, read_volume(path, file.context()));
  return name.value_or(file).checked([&] { return grid_named(files_.at(path), name ? name->flag_text() : ""); });
}

}  // namespace raykiln
