// glTF gives lights in candela and lux, but no exposure, and two conventions are in use: Blender writes 683 lumens for
// a watt, while three.js and the Khronos viewer show a luminance of 1 as white.
#pragma once

#include "scene/scene.h"

namespace raykiln {

// What to divide a model's lights by: 683, 1, or for a doubtful file something between, so that it is never left dark.
double light_unit(const Scene& model);

}  // namespace raykiln
