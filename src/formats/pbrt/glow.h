// The light of pbrt's hot media.
#pragma once

#include "core/color.h"
#include "formats/pbrt/statement.h"

namespace raykiln::pbrt {

// pbrt 4 scales the spectra of lights, but not those of hot media and of an `rgbgrid`. One that is 1 all over has this
// luminance, the area of the eye's curve in nanometres.
constexpr double unscaled_luminance = 106.857;

// The radiance for a value of a temperature grid: that of a black body, with a peak of 1.
class HeatGlow {
 public:
  explicit HeatGlow(const Statement& medium);

  Color operator()(double value) const;

 private:
  double offset_, scale_;
};

}  // namespace raykiln::pbrt
