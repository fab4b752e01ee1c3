#include "formats/mitsuba/volumes.h"

#include "formats/mitsuba/colors.h"
#include "formats/mitsuba/transforms.h"
#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {
namespace {

Transform onto_box(const Box& box) { return translation(box.lower) * scaling(box.size()); }

// From the unit cube to the part of a lattice that fills the box of a file.
Transform onto_cells(Cell size) { return inverse(cells_filling(unit_cube, size)); }

bool wants_nearest(const Element& plugin) {
  const std::string filter = plugin.word("filter_type", "trilinear");
  if (filter != "trilinear" && filter != "nearest")
    throw plugin.error("\"filter_type\" must be trilinear or nearest, not ", quoted_word(filter));
  return filter == "nearest";
}

Transform usable(const Transform& transform, const Element& plugin) {
  if (!is_usable(transform)) throw plugin.error(plugin.description(), " has no size, or too great a size");
  return transform;
}

}  // namespace

SharedGrid Volumes::grid_in(const std::filesystem::path& file, bool is_nearest, GridEdge edge) {
  std::vector<SharedGrid>& variants = grids_[file];
  if (variants.empty()) variants.push_back(read_volume(file, import_.context).grids[0]);
  for (const SharedGrid& grid : variants)
    if (grid->is_nearest == is_nearest && grid->edge == edge) return grid;
  return variants.emplace_back(with_lookup(variants[0], edge, is_nearest));
}

Volume Volumes::read_grid(const Element& plugin) {
  const bool is_old = plugin.is_old;
  const SharedGrid grid =
      grid_in(import_.files.file_of(plugin), wants_nearest(plugin), is_old ? GridEdge::sharp : GridEdge::clamped);
  const Element *lower = plugin.find("min"), *upper = plugin.find("max");
  Transform box;
  if (is_old && lower != nullptr && upper != nullptr)
    box = onto_box({lower->coordinates(), upper->coordinates()});
  else if (plugin.boolean("use_grid_bbox", is_old))
    box = grid->from_cells * onto_cells(grid->size);
  box = usable(transform_of(plugin) * box, plugin);
  // What lies beyond the box is never asked for.
  plugin.ignore({"wrap_mode", "raw", "accel", "max_value", "send_data"});
  return {.grid = {grid, box * inverse(grid->from_cells * onto_box(grid->extent()))}, .from_unit_cube = box};
}

Volume Volumes::read(const Element* element, double fallback) {
  if (element != nullptr && element->type() == "volcache") {
    element->ignore({"block_size", "voxel_width", "memory_limit"});
    element = element->first_nested("volume");
  }
  if (element == nullptr) return {Color::all(fallback)};
  if (element->tag != "volume") return {read_color(*element, Meaning::reflectance, import_)};
  const std::string_view type = element->attribute("type");
  if (type == "gridvolume") return read_grid(*element);
  if (type != "constvolume") {
    import_.give_up(*element, "is rendered as 0");
    return {Color{}};
  }
  const Element* value = element->find("value");
  return {.factor = value != nullptr ? read_color(*value, Meaning::reflectance, import_) : Color::all(1),
          .from_unit_cube = usable(transform_of(*element), *element)};
}

Volume Volumes::extinction(const Element& medium) {
  const Element* element = medium.find(medium.is_old ? "density" : "sigma_t");
  Volume volume = read(element, 1);
  if (!volume.grid) return volume;
  const auto [entry, is_new] = greyed_.try_emplace(volume.grid.grid);
  if (is_new) entry->second = greyed(volume.grid.grid);
  if (entry->second.hue_varies) import_.warn(*element, "a grid's extinction is rendered with its mean hue all over");
  volume.factor = entry->second.hue, volume.grid.grid = entry->second.density;
  return volume;
}

Volume Volumes::albedo(const Element& medium) { return read(medium.find("albedo"), 0.75); }

PlacedGrid Volumes::even_grid(const Transform& from_unit_cube) {
  if (!even_) even_ = unit_grid();
  return {even_, from_unit_cube};
}

}  // namespace raykiln::mitsuba
