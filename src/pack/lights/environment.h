// The background and, where it is a map that is to be sampled, the distribution of its light.
#pragma once

#include "pack/lights/map_spots.h"
#include "pack/packed_world.h"

namespace raykiln {

struct PackedEnvironment {
  EnvironmentRecord record{};
  std::vector<float4> texels;
  std::vector<float> cdf;
  std::vector<MapSpot> spots;
  LightLevels levels;
};

PackedEnvironment pack_environment(const Background& background, UpAxis up, bool is_sampled);

}  // namespace raykiln
