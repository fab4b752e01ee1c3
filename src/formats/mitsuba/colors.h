// Mitsuba's colours and spectra, as linear RGB.
#pragma once

#include "formats/mitsuba/import.h"

namespace raykiln::mitsuba {

// What a value stands for decides how a spectrum or an image is read.
enum class Meaning { reflectance, light, number };

// Of any element that is the same all over a surface. No channel is negative.
Color read_color(const Element& element, Meaning meaning, Import& import);

}  // namespace raykiln::mitsuba
