#pragma once

#include "formats/particles/trajectory.h"

namespace raykiln {

// The atoms that are about as near as their covalent radii, unless both are metals. Positions are in ångströms.
std::vector<std::array<size_t, 2>> bonded_pairs(const ParticleFrame& frame);

}  // namespace raykiln
