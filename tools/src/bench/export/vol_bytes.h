#pragma once

#include <string>

#include "scene/volume_grid.h"

namespace raykiln::exporter {

// All of a grid whose cells lie along the axes, in Mitsuba's format.
std::string dense_vol(const VolumeGrid& grid);

}  // namespace raykiln::exporter
