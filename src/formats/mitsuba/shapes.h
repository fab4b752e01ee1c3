// Mitsuba's shapes, their groups and their instances.
#pragma once

#include "formats/mitsuba/media.h"

namespace raykiln::mitsuba {

void read_shapes(const Element& scene, Import& import, Media& media);

}  // namespace raykiln::mitsuba
