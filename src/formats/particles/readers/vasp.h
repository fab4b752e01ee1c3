// A structure as VASP writes it: by itself in POSCAR, for each step in XDATCAR, and before the grids of CHGCAR.
#pragma once

#include "core/transform.h"
#include "formats/volumes/grid_text.h"

namespace raykiln {

struct VaspHeader {
  Transform cell, scale;
  std::vector<std::string> elements;  // empty if the file does not tell
  std::vector<int64_t> counts;        // of each species
};

VaspHeader read_vasp_header(GridText& text);

// From the line that says Direct or Cartesian on.
ParticleFrame read_vasp_positions(GridText& text, const VaspHeader& header);

}  // namespace raykiln
