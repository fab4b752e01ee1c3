// A part of a grid as a smooth function. All coordinates are in cells.
#pragma once

#include "scene/volume_grid.h"

namespace raykiln {

// How far the function can leave the range of its samples, as a share of that range.
constexpr double cubic_overshoot = 0.48;

class CubicPatch {
 public:
  // Of the first channel. It holds only within the box.
  CubicPatch(const VolumeGrid& grid, const Box& box);

  std::span<const float> samples() const { return samples_; }

  // Catmull and Rom's spline, which goes through the samples, at each combination of these coordinates, with x running
  // fastest. A point has the very same value in every patch.
  std::vector<float> values(const std::array<std::span<const double>, 3>& coordinates) const;

  // That of the B-spline, which unlike the other has no kinks for highlights to show.
  Vec3 gradient(Vec3 point) const;

 private:
  struct Taps;
  using Basis = std::array<double, 4> (*)(double fraction);
  Taps taps(int axis, double coordinate, Basis basis) const;

  const VolumeGrid& grid_;
  CellRange range_;
  std::vector<float> samples_;
};

}  // namespace raykiln
