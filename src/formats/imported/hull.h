// A few triangles that may wrap a grid.
#pragma once

#include <array>

#include "scene/medium.h"

namespace raykiln {

struct Hull {
  using Face = std::array<Vec3, 3>;  // counter-clockwise from the front
  std::vector<Face> faces;

  Box bounds() const;
  // Whether it is closed and convex, with its fronts outside.
  bool is_convex_solid() const;
  // Of a convex solid: whether it holds every sample that is not zero, and all but a trace of what fades out round
  // them.
  bool holds(const PlacedGrid& density) const;
};

}  // namespace raykiln
