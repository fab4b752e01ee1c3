// The symmetry operations of a crystal, however its CIF file states them.
#pragma once

#include <gemmi/symmetry.hpp>
#include <string>
#include <vector>

#include "core/error.h"

namespace raykiln {

// Whatever the file lacks is empty.
struct StatedSymmetry {
  std::vector<std::string> operations;
  std::string hall_symbol, name, number;
  double alpha = 90, gamma = 90;  // tell the two settings of a rhombohedral group apart
};

// From the first of those that is known. Throws standard exceptions.
std::vector<gemmi::Op> symmetry_operations(const StatedSymmetry& stated, const MessageSink& warn);

}  // namespace raykiln
