#pragma once

#include <span>

#include "scene/particles.h"

namespace raykiln::gridbench {

// The seconds that Embree takes to commit a scene of these spheres, which it reads in place, on thread_count() threads.
double time_embree_build(std::span<const Particle> balls, bool low_quality);

}  // namespace raykiln::gridbench
