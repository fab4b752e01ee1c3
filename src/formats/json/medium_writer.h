#pragma once

#include "formats/json/written_values.h"
#include "scene/medium.h"

namespace raykiln::written {

// A grid that no file holds is written with its values. Throws BadValue if they are too many.
Json medium(const Medium& medium);

}  // namespace raykiln::written
