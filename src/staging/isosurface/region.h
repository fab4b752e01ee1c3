// The part of a grid that cut-aways leave, in its cells.
#pragma once

#include "scene/particle_settings.h"
#include "scene/volume_grid.h"

namespace raykiln {

struct HalfSpace {
  Vec3 outward;  // of unit length
  double offset = 0;

  // Negative outside.
  double depth(Vec3 point) const { return offset - dot(outward, point); }
};

struct GridRegion {
  // Comparisons of x, y and z count, in the file's coordinates. Throws BadValue for one that leaves no volume.
  explicit GridRegion(const VolumeGrid& grid, const std::vector<Comparison>& selection = {});

  bool empty() const { return !(min_component(box.size()) > 0); }

  Box box;
  std::vector<HalfSpace> slants;  // the cuts that do not run along the lattice
};

bool is_of_a_coordinate(const Comparison& test);

// What those of the comparisons keep, in the grid's cells.
std::vector<HalfSpace> cuts_through(const VolumeGrid& grid, const std::vector<Comparison>& selection);

}  // namespace raykiln
