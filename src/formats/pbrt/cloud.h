// pbrt's procedural cloud, as a grid.
#pragma once

#include "scene/volume_grid.h"

namespace raykiln::pbrt {

// Octaves of gradient noise, which thin out toward y = 1 and are solid below y = 0. The noise is not pbrt's own.
SharedGrid baked_cloud(const Box& box, double density, double frequency);

}  // namespace raykiln::pbrt
