// The grids of other renderers' media, and those that are worked out from them.
#pragma once

#include <functional>

#include "scene/medium.h"

namespace raykiln {

constexpr Box unit_cube{{0, 0, 0}, {1, 1, 1}};

// Lays out a lattice whose cells fill a box, each with its sample in the middle.
Transform cells_filling(Box box, Cell size);

// One cell that holds 1, and fills the unit cube.
SharedGrid unit_grid();

// The same samples, looked up in another way.
SharedGrid with_lookup(const SharedGrid& grid, GridEdge edge, bool is_nearest);

// A grid on the lattice of `source`, whose samples are worked out whenever they are read. What is 0 stays 0. A single
// channel is given to `change` in all three, and taken from its first. Several threads may call it at once.
SharedGrid derived_grid(const SharedGrid& source, uint32_t channels, std::function<Color(Color)> change);

// A grid of colours, as a density of one channel times one colour.
struct GreyedGrid {
  SharedGrid density;
  Color hue = Color::all(1);
  bool hue_varies = false;  // so that the product is right only on average
};
GreyedGrid greyed(const SharedGrid& grid);

// Calls `visit` with each sample of one of a grid's blocks. A single channel is given in all three.
void for_each_sample(const VolumeGrid& grid, const GridBlock& block, const std::function<void(Cell, Color)>& visit);

}  // namespace raykiln
