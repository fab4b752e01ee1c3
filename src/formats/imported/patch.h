// A smooth surface over the unit square, as a mesh.
#pragma once

#include <functional>

#include "formats/imported/shapes.h"

namespace raykiln {

struct PatchPoint {
  Vec3 position, normal;  // which is of unit length, toward the front
  Vec3 along_u, along_v;  // the derivatives of the position
};

struct Patch {
  uint32_t columns = 1, rows = 1;  // of cells, along u and v
  std::function<PatchPoint(double u, double v)> point_at;
};

// Places it by `to_world`, in place of the placement's own transform. Equal patches share a mesh.
void add_patch(Scene& scene, const Patch& patch, const Transform& to_world, const ShapePlacement& placement);

}  // namespace raykiln
