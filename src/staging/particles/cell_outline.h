#pragma once

#include "formats/particles/trajectory.h"
#include "scene/particles.h"

namespace raykiln {

// The cell's twelve edges as rows of spheres, so close that they look like wire. Unlike triangles, these need nothing
// that the particles themselves do not.
ParticleSet cell_outline(const UnitCell& cell);

}  // namespace raykiln
