#pragma once

#include <span>

#include "shared/record.h"

namespace raykiln::gridbench {

// The seconds that Embree takes to commit a scene of these spheres, which it reads in place, on thread_count() threads.
double time_embree_build(std::span<const float4> balls, bool low_quality);

}  // namespace raykiln::gridbench
