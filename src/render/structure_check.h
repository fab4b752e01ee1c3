#pragma once

#include <string>

#include "device/device.h"
#include "scene/settings.h"

namespace raykiln {

// Traces rays whose hits are known through a lattice of particles and triangles. Says what went wrong, or nothing.
std::string check_structure(Device& device, Accel accel);

// The same through a lattice of voxels, with rays that run along the planes and edges between cells.
std::string check_octree(Device& device);

}  // namespace raykiln
