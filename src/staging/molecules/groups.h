// The atoms that words such as "protein" select.
#pragma once

#include "scene/particle_settings.h"
#include "staging/molecules/chemistry.h"
#include "staging/particles/columns.h"

namespace raykiln {

Mask atoms_in(AtomGroup group, Chemistry& chemistry);

// Those that are in the mask, or as near as this to one that is.
Mask atoms_within(double distance, const Mask& mask, const ParticleFrame& frame);

// Those that have the same owner, such as a residue, as one in the mask.
Mask atoms_with_same(const std::vector<uint32_t>& owners, const Mask& mask);

}  // namespace raykiln
