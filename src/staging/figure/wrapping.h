// Moving atoms among their periodic images. Without a cell, only centring does anything.
#pragma once

#include "staging/figure/atoms.h"
#include "staging/particles/columns.h"

namespace raykiln {

// Mends the molecules that the cell's faces cut. Each stays where most of it was, or else where its first atom was.
void join_molecules(Atoms& atoms, bool keeps_first_atoms);

void wrap_atoms(Atoms& atoms);
// Whole, with their centres in the cell.
void wrap_molecules(Atoms& atoms);

// Moves everything so that the chosen atoms are in the middle of the cell, or at the origin. They may be cut by its
// faces.
void center_on(Atoms& atoms, const Mask& chosen);

}  // namespace raykiln
