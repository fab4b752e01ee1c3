// The atoms that come with a grid, by default as balls and sticks that leave room for it.
#pragma once

#include "formats/volumes/volume_file.h"
#include "staging/figure/figure.h"

namespace raykiln {

// The frame must have atoms. Throws BadValue.
Figure fit_atoms(ParticleSettings settings, const VolumeFrame& frame, const MessageSink& warn);

// With the cell of a periodic grid.
ParticleFrame atoms_in_cell(const VolumeFrame& frame);

// The parallelepiped of a grid's samples, in the file's coordinates.
UnitCell cell_of(const VolumeGrid& grid, bool is_periodic);

}  // namespace raykiln
