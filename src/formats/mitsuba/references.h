// What the ids of a Mitsuba scene name.
#pragma once

#include "formats/mitsuba/element.h"

namespace raykiln::mitsuba {

// Gives each <ref> its target, which may come later in the scene, or be named by an <alias>.
void link_references(Element& scene);

}  // namespace raykiln::mitsuba
