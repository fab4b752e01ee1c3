// Mitsuba's phase functions.
#pragma once

#include "formats/mitsuba/import.h"

namespace raykiln::mitsuba {

// Henyey and Greenstein's g for a medium. Any other phase function gives its mean cosine, with a warning.
double anisotropy_of(const Element& medium, Import& import);

}  // namespace raykiln::mitsuba
