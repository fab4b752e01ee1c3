// Mitsuba's sensors, with their films and samplers.
#pragma once

#include "formats/mitsuba/import.h"

namespace raykiln::mitsuba {

// Each sensor becomes a camera, and the first gives the settings. The shapes must be in the document already.
void read_sensors(const Element& scene, Import& import);

// Of half the vertical field of view, from `fov` and `fov_axis`, or `focal_length`.
double half_height_tangent(const Element& plugin, double aspect);

}  // namespace raykiln::mitsuba
