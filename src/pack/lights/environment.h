#pragma once

#include "pack/packed_scene.h"
#include "scene/settings.h"

namespace raykiln {

struct LightLevels {
  double peak = 0;     // the greatest radiance that a ray can meet
  double typical = 0;  // roughly that of a white surface in view
};

// The background and, where it is a map that is to be sampled, the distribution of its light.
LightLevels pack_environment(const Scene& scene, const Settings& settings, PackedScene& packed);

}  // namespace raykiln
