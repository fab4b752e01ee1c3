// What gemmi reads of a CIF file: the cell, helices and sheets, and the sites and symmetry of a small crystal
// structure.
#pragma once

#include <optional>
#include <string>

#include "core/error.h"
#include "formats/particles/readers/cif_blocks.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

// What an mmCIF file tells beside its table of atoms.
struct CifEntry {
  std::optional<UnitCell> cell;
  std::string space_group;
  std::vector<StatedStretch> stretches;
};

// Of the last data block in the text.
CifEntry read_cif_entry(const std::string& text, const std::string& path);

// The data blocks that have fractional coordinates. Throws an input error if there is none.
std::vector<CifBlock> find_cif_crystals(const std::string& text, const std::string& path);

// One unit cell, filled by its symmetry operations.
ParticleFrame read_cif_crystal(const CifBlock& block, const std::string& path, const MessageSink& warn);

}  // namespace raykiln
