// The surface that a rolling ball of solvent touches (Richards 1977).
#pragma once

#include "staging/figure/drawing.h"

namespace raykiln {

// The spacing of the grid that it is worked out on, which is coarser for more atoms.
double surface_spacing(const ShownAtoms& atoms);

constexpr double solvent_radius = 1.4;

// Each part has the colour of the nearest atom. The probe is given in ångströms, and is never finer than the grid.
Drawing draw_molecular_surface(const ShownAtoms& atoms, double spacing, double probe_radius);

}  // namespace raykiln
