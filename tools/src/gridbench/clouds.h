// Made-up particles in and round the unit cube, in random order.
#pragma once

#include <string_view>

#include "scene/scene.h"

namespace raykiln::gridbench {

// `fill` is the particles' volume over the cube's. The shape is "box", "ball", or "cluster" for Plummer's model of one.
ParticleSet make_cloud(std::string_view shape, size_t count, double fill);

// Seen from outside, under a sky and a sun.
Scene make_scene(ParticleSet cloud);

}  // namespace raykiln::gridbench
