// Atoms and the bonds between them.
#pragma once

#include "staging/figure/drawing.h"

namespace raykiln {

struct BondLook {
  double radius;             // a bond is never thicker than its balls
  bool shows_order = false;  // double and triple bonds are several thin sticks
  bool reaches_metals = true;
};

// A bond that leaves the cell is drawn as far as its middle.
Drawing draw_balls_and_sticks(const ShownAtoms& atoms, const BondLook& look);

}  // namespace raykiln
