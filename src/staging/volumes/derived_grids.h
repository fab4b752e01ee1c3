// Grids that are worked out from others whenever they are read, and so hold no samples.
#pragma once

#include <functional>

#include "core/color.h"
#include "staging/isosurface/region.h"

namespace raykiln {

// Of a grid with three channels, the length of their vector. Any other is returned as it is.
SharedGrid magnitude_grid(const SharedGrid& grid);

// With its first samples once more after the last, so that it spans a whole period.
SharedGrid closed_period(const SharedGrid& grid);

// A grid so coarse that linear lookups would show its cells gets more of them. Any other is returned as it is.
SharedGrid refined_grid(const SharedGrid& grid);

// A mask without the terraces of its cells. Each sample stays on its side of half the greatest value.
SharedGrid smoothed_mask(const SharedGrid& mask);

// It is 0 beyond the cuts.
SharedGrid mapped_grid(const SharedGrid& grid, std::function<float(float)> map, std::vector<HalfSpace> cuts);

// The colours of a grid's values, wherever `density`, which has the same lattice, is not 0.
SharedGrid colored_grid(const SharedGrid& grid, std::function<Color(float)> map, const VolumeGrid& density);

}  // namespace raykiln
