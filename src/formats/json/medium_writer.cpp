#include "formats/json/medium_writer.h"

#include "formats/file_limits.h"
#include "formats/imported/grids.h"
#include "formats/json/words.h"
#include "formats/text/text_encoding.h"

namespace raykiln::written {
namespace {

// A list for each row.
Json grid_values(const VolumeGrid& grid) {
  constexpr size_t most_values = file_limits::scene_bytes / 8;
  if (const size_t count = CellRange{{}, grid.size}.count() * grid.channels; count > most_values)
    throw BadValue(concat("a grid that is in no file has ", count, " values, and a scene holds ", most_values));
  const auto width = size_t(grid.size.x);
  std::vector<float> row(width * grid.channels);
  Json slices = Json::array();
  for (int32_t z = 0; z < grid.size.z; z++) {
    Json& rows = slices.emplace_back();
    for (int32_t y = 0; y < grid.size.y; y++) {
      for (uint32_t channel = 0; channel < grid.channels; channel++)
        grid.read({{0, y, z}, {grid.size.x, 1, 1}}, channel, std::span(row).subspan(channel * width, width));
      Json& numbers = rows.emplace_back();
      for (size_t i = 0; i < row.size(); i++)
        numbers.push_back(value(row[i % grid.channels * width + i / grid.channels]));
    }
  }
  return slices;
}

Json placed_grid(const PlacedGrid& placed) {
  const VolumeGrid& grid = *placed.grid;
  const bool is_listed = grid.file.empty();
  Json json = is_listed ? Json{{"size", {grid.size.x, grid.size.y, grid.size.z}}}
                        : Json{{"file", path_text(grid.file)}, {"grid", valid_utf8(grid.name)}};
  const Transform from_cube = placed.from_cells() * inverse(cells_filling(unit_cube, grid.size));
  set_unless(json, "transform", is_listed ? from_cube : placed.transform, {});
  json["edge"] = word_for(grid.edge);
  if (grid.is_nearest) json["nearest"] = true;
  if (is_listed) json["values"] = grid_values(grid);
  return json;
}

}  // namespace

Json medium(const Medium& medium) {
  Json json = Json::object();
  set_unless(json, "scattering", medium.scattering, {});
  set_unless(json, "absorption", medium.absorption, {});
  set_unless(json, "emission", medium.emission, {});
  set_unless(json, "anisotropy", medium.anisotropy, 0);
  if (medium.density) json["density"] = placed_grid(medium.density);
  if (medium.tint) json["tint"] = placed_grid(medium.tint);
  if (medium.glow) json["glow"] = placed_grid(medium.glow);
  return json;
}

}  // namespace raykiln::written
