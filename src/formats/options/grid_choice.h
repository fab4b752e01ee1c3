#pragma once

#include "formats/volumes/volume_file.h"

namespace raykiln {

// By its name, or else its place in the file from 0. Without either, the one named "density" or the first.
// Throws BadValue.
const SharedGrid& grid_named(const VolumeFrame& frame, const std::string& name);

}  // namespace raykiln
