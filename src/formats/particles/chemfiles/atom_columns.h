// What the names, types and masses that chemfiles gives mean in each format.
#pragma once

#include "formats/particles/chemfiles/chemfiles.h"

namespace raykiln {

// Adds the elements and ids, and drops what the library made up.
void interpret_columns(ParticleFrame& frame, ChemfilesFormat format);

}  // namespace raykiln
