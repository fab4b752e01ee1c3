// The helices and strands of proteins, for each residue.
#pragma once

#include "staging/molecules/residues.h"

namespace raykiln {

// By the hydrogen bonds of the main chain (Kabsch and Sander 1983), or by the distances of a chain of alpha carbons
// alone.
std::vector<SecondaryStructure> assign_structure(const ParticleFrame& frame, const Residues& residues);

// By the frame's stretches.
std::vector<SecondaryStructure> stated_structure(const ParticleFrame& frame, const Residues& residues);

}  // namespace raykiln
