// Mitsuba's emitters that belong to no shape.
#pragma once

#include "formats/mitsuba/import.h"

namespace raykiln::mitsuba {

void read_emitters(const Element& scene, Import& import);

}  // namespace raykiln::mitsuba
