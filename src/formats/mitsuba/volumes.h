// Mitsuba's <volume>: a value for each point of a medium.
#pragma once

#include "formats/imported/grids.h"
#include "formats/mitsuba/import.h"

namespace raykiln::mitsuba {

struct Volume {
  Color factor = Color::all(1);
  PlacedGrid grid;           // multiplies it
  Transform from_unit_cube;  // to where it is given
};

// Reads each file once. In the old versions a grid's outermost samples lie on the box that its file gives. Since then
// its cells fill the unit cube, or that box if it is asked for.
class Volumes {
 public:
  explicit Volumes(Import& import) : import_(import) {}

  // Its grid has one channel.
  Volume extinction(const Element& medium);
  Volume albedo(const Element& medium);
  PlacedGrid even_grid(const Transform& from_unit_cube);

 private:
  Volume read(const Element* element, double fallback);
  Volume read_grid(const Element& plugin);
  SharedGrid grid_in(const std::filesystem::path& file, bool is_nearest, GridEdge edge);

  Import& import_;
  std::map<std::filesystem::path, std::vector<SharedGrid>> grids_;  // as the file has it, and then its variants
  std::map<SharedGrid, GreyedGrid> greyed_;
  SharedGrid even_;
};

}  // namespace raykiln::mitsuba
