// A floor that measures the light at one point. Under it hides one of everything, so that all scenes on it share a
// program.
#pragma once

#include "support/rendering.h"

namespace raykiln::test {

// Objects may name these files:
//   square.obj   from -1 to 1 in x and z, facing down, with UVs
//   one.xyz      a particle at a height of 2
//   spot.png     256x256 and black, but for 4x4 white texels near its top left
//   halves.png   its left texel is red and opaque, and its right one green and clear
struct LampStage {
  std::string objects = {}, lights = {};  // each item of a list with a comma after it
  double x = 0, z = 0;                    // of the point, whose y is 0
  double background = 0;
  std::string flags = {};
  double camera_height = 0.01;  // it looks straight down

  // 16x16 pixels that each show the irradiance at the point, over pi.
  Rendered render() const;
  double reading() const { return mean(mean_color(render().image)); }
};

// The standard deviation of the pixels over their mean.
double relative_spread(const Image& image);

}  // namespace raykiln::test
