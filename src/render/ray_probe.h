// Traces single rays through the kernels that render, for checks.
#pragma once

#include "render/device_scene.h"

namespace raykiln {

// In the packed scene's coordinates.
struct RayQuestion {
  Vec3f origin;
  float limit = 1;  // for occlusion only
  Vec3f direction;
  uint32_t leaves = NO_INDEX;
};

struct RayAnswer {
  float distance = 0;
  uint32_t primitive = NO_INDEX;
  uint32_t is_occluded = 0;
};

std::vector<RayAnswer> probe_rays(Device& device, const DeviceScene& scene, const std::vector<RayQuestion>& rays);

}  // namespace raykiln
