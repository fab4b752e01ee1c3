// A clear sky and its sun (Hosek and Wilkie 2012 and 2013), with Y up.
#pragma once

#include "formats/document.h"

namespace raykiln {

struct Daylight {
  Image map;  // lat-long, without the sun
  Light sun;
};

// In the units of Mitsuba's sunsky. All is black below the horizon, and everywhere once the sun has set.
Daylight daylight_of(const Sky& sky);

// For a picture that has nothing else: over a sunlit ground, and so bright that white in the sun is about white.
Daylight outdoor_daylight(Vec3 to_sun);

}  // namespace raykiln
