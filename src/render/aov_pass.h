// Renders the AOV layers of a picture, with a kernel of their own.
#pragma once

#include "film/aov_layers.h"
#include "render/device_scene.h"
#include "scene/settings.h"

namespace raykiln {

struct AovPass {
  AovLayers layers;
  double compile_seconds = 0;
  std::vector<double> dispatch_seconds;
};

// The result does not depend on settings.spp, nor on how the work is cut into dispatches.
AovPass render_layers(Device& device, const DeviceScene& scene, const Settings& settings, double dispatch_seconds);

}  // namespace raykiln
