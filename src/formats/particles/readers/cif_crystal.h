// What gemmi reads of a CIF file: the cell, helices and sheets, and the sites and symmetry of a small crystal
// structure.
#pragma once

#include <optional>
#include <string>

#include "core/error.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

// Of the last data block in the text.
std::optional<UnitCell> read_cif_cell(const std::string& text, const std::string& path);

std::vector<StatedStretch> read_cif_stretches(const std::string& text, const std::string& path);

// One unit cell of the first structure, filled by its symmetry operations.
ParticleFrame read_cif_crystal(const std::string& text, const std::string& path, const MessageSink& warn);

}  // namespace raykiln
