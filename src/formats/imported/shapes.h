// The analytic shapes of other renderers, which may be stretched, sheared, mirrored or cut.
#pragma once

#include "scene/scene.h"

namespace raykiln {

// Each lies about the z axis of its own space and turns counter-clockwise from +x, through `sweep` degrees. That turn
// is u, from 0 to 1. Their v, like that of every Mesh, is counted from the top of a texture.

// v runs from z_max to z_min, evenly in the angle. Its front is outside.
struct SpherePart {
  double radius = 1, z_min = -1, z_max = 1, sweep = 360;
};

// v runs from the rim to the inner radius. Its front is toward +z.
struct DiscPart {
  double radius = 1, inner_radius = 0, height = 0, sweep = 360;
};

// Open at both ends. v runs from z_min to z_max. Its front is outside.
struct TubePart {
  double radius = 1, z_min = 0, z_max = 1, sweep = 360;
};

// From (-1, -1) to (1, 1) in the plane z = 0, where u and v run from 0 to 1 along x and y. Its front is toward +z.
struct Rectangle {};

struct ShapePlacement {
  Transform to_world;
  uint32_t material = 0;
  bool flips_faces = false;
  std::array<float, 6> uv_transform{1, 0, 0, 0, 1, 0};  // from the UVs above to those of the other renderer
};

// Each adds raykiln's own shape where that looks the same, and otherwise a smooth mesh that no picture tells from it.
// The material must be in the scene. A mirroring transform keeps the front on the same side of the surface.
void add_shape(Scene& scene, const SpherePart& sphere, const ShapePlacement& placement);
void add_shape(Scene& scene, const DiscPart& disc, const ShapePlacement& placement);
void add_shape(Scene& scene, const TubePart& tube, const ShapePlacement& placement);
void add_shape(Scene& scene, Rectangle rectangle, const ShapePlacement& placement);

}  // namespace raykiln
