// Voxel scenes are often rooms with a wall or two left out, and are meant to be seen from that side.
#pragma once

#include <array>
#include <optional>

#include "scene/voxels.h"

namespace raykiln {

// If the three-quarter view of a model with Z up shows the back of a room's wall, its mirror image that looks in.
std::optional<std::array<double, 2>> view_into_room(const VoxelModel& model);

}  // namespace raykiln
