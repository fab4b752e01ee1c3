// Background maps in the layouts of other renderers, as the lat-long map that the kernels read.
#pragma once

#include "formats/document.h"

namespace raykiln {

struct LatLongMap {
  Image image;
  Transform axes;  // from its directions to those of the file's layout
};

LatLongMap read_as_lat_long(const MapFile& file);

}  // namespace raykiln
