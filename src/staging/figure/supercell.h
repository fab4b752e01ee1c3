// More of a crystal than its file lists. All need a cell, and throw BadValue for too many atoms.
#pragma once

#include "staging/figure/atoms.h"
#include "staging/particles/columns.h"

namespace raykiln {

void check_image_count(double count);

// Where elements share a site, only the one that has the greatest occupancy stays.
void drop_minor_occupants(Atoms& atoms);

// The result is periodic in the larger cell. Nothing repeats along an edge of no length.
void replicate(Atoms& atoms, Shift counts);

struct CellFilling {
  bool completes_molecules = true;
  Mask centers;  // of polyhedra, whose corners are added wherever they lie
};

// Shows every atom that is in the cell or on one of its faces. No bond then leads to an atom that is not there.
void fill_cell(Atoms& atoms, const CellFilling& filling);

}  // namespace raykiln
