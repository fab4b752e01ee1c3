// Rays traced by the real BVH kernels, and by brute force in double precision.
#pragma once

#include "accel/bvh/bvh.h"

namespace raykiln::test {

struct ProbeRay {
  Vec3f origin, direction;
  float t_max = infinity;
  uint32_t from_primitive = BVH_NONE, from_instance = BVH_NONE;
  uint32_t target_primitive = BVH_NONE, target_instance = BVH_NONE;
};

struct ProbeHit {
  float t = 0, u = 0, v = 0;
  uint32_t primitive = BVH_NONE, instance = BVH_NONE;
  uint32_t occluded = 0;
};

// The kernels are compiled with all switches off if the input allows that, and else with all on.
// The filter accepts front faces where u < v, except where the ids of primitive and instance add up to a multiple of 3.
std::vector<ProbeHit> trace_on_device(const BvhInput& input, BvhLayout layout, const std::vector<ProbeRay>& rays);

std::vector<ProbeHit> trace_by_brute_force(const BvhInput& input, const std::vector<ProbeRay>& rays);

}  // namespace raykiln::test
