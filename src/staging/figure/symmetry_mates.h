// The copies of an asymmetric unit that make up its crystal's cell.
#pragma once

#include "staging/figure/atoms.h"

namespace raykiln {

// Each copy stays in one piece, and has its middle in the cell. Needs a cell, and throws BadValue for a space group
// that is unknown or does not suit it.
void add_symmetry_mates(Atoms& atoms);

}  // namespace raykiln
