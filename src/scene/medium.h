// What scatters, absorbs and emits light along a ray.
#pragma once

#include "scene/volume_grid.h"

namespace raykiln {

// Each ray is held against each of them.
constexpr size_t most_gridded_media = 1024;

struct PlacedGrid {
  SharedGrid grid;      // or none
  Transform transform;  // from the file's own coordinates

  explicit operator bool() const { return grid != nullptr; }
  Transform from_cells() const { return transform * grid->from_cells; }
};

struct Medium {
  std::string name;
  Color scattering, absorption;  // per unit of the scene's length
  Color emission;                // the radiance that a ray gains per unit of length
  double anisotropy = 0;  // Henyey and Greenstein's g, within (-1, 1); light goes on forward where it is positive

  // It multiplies the first three, and has one channel. Without it the medium is uniform, and has no other grid.
  PlacedGrid density;
  PlacedGrid tint;  // the share of the scattered light that is not absorbed after all
  PlacedGrid glow;  // multiplies the emission
};

// Round all of a density that is not zero.
inline Box bounds(const Medium& medium) {
  Box box;
  const Box cells = medium.density ? medium.density.grid->filled_extent() : Box{};
  for (int i = 0; i < 8 && !cells.empty(); i++) box.extend(medium.density.from_cells().point(cells.corner(i)));
  return box;
}

}  // namespace raykiln
