#pragma once

#include "scene/anchor.h"

namespace raykiln {

// Moves and scales the scene into the coordinates that the device works in.
void recenter(Scene& scene, const Anchor& anchor);

}  // namespace raykiln
