#pragma once

#include "formats/volumes/volume_file.h"

namespace raykiln {

// By its name, or else its place in the file from 0. Without either, the one named "density" or else the first.
const SharedGrid* find_grid(const VolumeFrame& frame, const std::string& name);
// Throws BadValue in place of null.
const SharedGrid& grid_named(const VolumeFrame& frame, const std::string& name);

}  // namespace raykiln
