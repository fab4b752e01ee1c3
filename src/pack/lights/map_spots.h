// The small, bright spots of a background map, such as its sun. They send out photons; paths find the rest well enough.
#pragma once

#include "pack/lights/map_grid.h"

namespace raykiln {

struct MapSpot {
  uint32_t first_column, end_column, first_row, end_row;
  Vec3 toward;
  double irradiance = 0, radiance = 0;
};

// The brightest first. Directions are in the map's own space.
std::vector<MapSpot> find_spots(MapGrid grid, double mean_brightness);

}  // namespace raykiln
