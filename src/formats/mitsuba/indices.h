// The indices of refraction that Mitsuba knows by name.
#pragma once

#include "formats/mitsuba/element.h"

namespace raykiln::mitsuba {

// The parameter may be a number or a name.
double index_of(const Element& bsdf, std::string_view parameter, std::string_view fallback);

}  // namespace raykiln::mitsuba
