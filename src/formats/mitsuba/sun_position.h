// Where the sun stands at a time and place.
#pragma once

#include "formats/mitsuba/element.h"

namespace raykiln::mitsuba {

// From a sky's date, time, latitude and longitude: how far east, north and up the sun is, as a unit vector.
Vec3 sun_position(const Element& sky);

}  // namespace raykiln::mitsuba
