#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "core/vector.h"

namespace raykiln {

// A brightness for each cell of a lat-long map, row by row from the top.
struct MapGrid {
  uint32_t columns, rows;
  std::vector<double> values;

  // The share of the sphere that one cell of a row covers.
  double cell_share(uint32_t row) const {
    return (std::cos(pi * row / rows) - std::cos(pi * (row + 1) / rows)) / (2 * columns);
  }
};

}  // namespace raykiln
