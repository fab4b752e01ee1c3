#pragma once

#include "scene/scene.h"

namespace raykiln {

// A box round the objects that may make caustics, as kernels/lobes/gloss.cl judges them. Empty if there are none.
Box caster_bounds(Scene& scene);

}  // namespace raykiln
