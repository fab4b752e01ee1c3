// The second line of an XYZ frame, where extended XYZ keeps its cell and describes its columns.
#pragma once

#include <optional>
#include <vector>

#include "formats/particles/readers/frame_builder.h"
#include "formats/text/line_stream.h"

namespace raykiln {

struct XyzComment {
  std::optional<UnitCell> cell;
  std::vector<FieldRole> roles;    // empty without "Properties"
  bool numbers_are_types = false;  // LAMMPS writes its atom types where the atomic numbers belong
  std::optional<double> time;
};

// Reads the current line. Free text gives an empty result.
XyzComment read_xyz_comment(const LineStream& lines);

}  // namespace raykiln
