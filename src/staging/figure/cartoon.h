// Proteins as helices, arrows and coils, and nucleic acids as ladders.
#pragma once

#include "staging/figure/drawing.h"

namespace raykiln {

constexpr float coil_radius = 0.28F;

// A residue is drawn if its alpha carbon or C4' is shown, in that atom's colour. `scale` multiplies all widths.
Drawing draw_cartoon(const ShownAtoms& atoms, double scale);

}  // namespace raykiln
