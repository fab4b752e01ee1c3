#pragma once

#include "formats/particles/trajectory.h"
#include "scene/particles.h"

namespace raykiln {

// The cell's twelve edges as rows of spheres, so close that they look like wire. Triangles would add a kind of
// primitive to the kernels of a scene that has only particles.
ParticleSet cell_outline(const UnitCell& cell);

}  // namespace raykiln
