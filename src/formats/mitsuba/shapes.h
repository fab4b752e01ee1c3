// Mitsuba's shapes, their groups and their instances.
#pragma once

#include "formats/mitsuba/import.h"

namespace raykiln::mitsuba {

void read_shapes(const Element& scene, Import& import);

}  // namespace raykiln::mitsuba
