// Coordination polyhedra: the hull of the atoms that are bonded to a centre.
#pragma once

#include "staging/figure/drawing.h"

namespace raykiln {

// The cations that have four or more anions round them. The large ones between a framework's polyhedra count only
// where there are no others.
Mask usual_centers(Chemistry& chemistry);

// Round each shown atom that has three or more bonds, with thin edges.
Drawing draw_polyhedra(const ShownAtoms& atoms);

}  // namespace raykiln
