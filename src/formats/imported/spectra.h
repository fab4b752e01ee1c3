// Spectra as linear RGB. Wavelengths are in nanometres.
#pragma once

#include <vector>

#include "core/color.h"

namespace raykiln {

struct SpectrumPoint {
  double wavelength = 0, value = 0;
};

// Linear between its points, which are in order, and 0 beyond them.
using Spectrum = std::vector<SpectrumPoint>;

// A spectrum that is 1 everywhere has a luminance of 1. Colours beyond sRGB are clipped.
Color color_of_light(const Spectrum& spectrum);
// Under daylight, so that a spectrum that is 1 everywhere is white.
Color color_of_surface(const Spectrum& spectrum);

// Planck's law, in watts per square metre, steradian and nanometre.
Spectrum black_body(double kelvin);

}  // namespace raykiln
