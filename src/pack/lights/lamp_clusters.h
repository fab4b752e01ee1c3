// Cuts the light tree into a few clusters, each of which sends out photons as one.
#pragma once

#include "pack/lights/light_tree.h"

namespace raykiln {

// For the lights in the tree's order. A group's radiance is not known, and counts as `peak_radiance`.
std::vector<LampCluster> cluster_lamps(std::span<const LightNodeRecord> nodes, std::span<const LocalLight> lights,
                                       double peak_radiance);

}  // namespace raykiln
