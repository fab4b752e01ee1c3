// A CIF file up to its table of Cartesian coordinates.
#pragma once

#include <optional>
#include <string>

#include "formats/particles/readers/text_rows.h"

namespace raykiln {

struct CifAtomTable {
  RowLayout layout;
  std::optional<size_t> model;  // the place of the model's number
};

struct CifHead {
  std::string crystal;  // the items on cell, symmetry, sites, helices and sheets; other lines are left empty
  std::optional<CifAtomTable> atoms;
};

// Stops at the first row of the table, or else at the end of the file.
CifHead read_cif_head(LineStream& lines);

bool ends_cif_loop(std::string_view line);

}  // namespace raykiln
