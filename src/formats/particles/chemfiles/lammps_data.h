// A LAMMPS data file as chemfiles can read it.
#pragma once

#include <filesystem>
#include <ostream>
#include <vector>

#include "core/vector.h"

namespace raykiln {

// What chemfiles drops of it.
struct LammpsExtras {
  Vec3 corner;
  std::vector<int64_t> ids;  // in rising order, which is that of its atoms
};

// States the style of its atoms, and numbers them from 1 without gaps.
LammpsExtras copy_lammps_data(const std::filesystem::path& from, std::ostream& out);

}  // namespace raykiln
