#pragma once

#include "scene/settings.h"

namespace raykiln {

// Moves the origin to the part of the scene that is in view, and scales by a power of two so that this part is about
// one unit across. Floats are then as fine there as they can be, wherever and at whatever size the scene was built.
// Returns the radius of that part, from the new origin to where camera rays start.
double recenter(Scene& scene, Camera& camera, const Settings& settings);

}  // namespace raykiln
