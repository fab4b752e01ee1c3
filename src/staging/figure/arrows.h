// A vector at each particle.
#pragma once

#include "staging/figure/drawing.h"

namespace raykiln {

struct ArrowLook {
  std::string vector;
  double scale = 1;          // the length for a vector of length 1
  double radius = 1;         // of the shaft of all but short arrows
  bool is_centered = false;  // or else it starts at its particle
};

// Nearly all arrows come out shorter than `room`, unless the scale is given.
ArrowLook fit_arrows(const ParticleFrame& frame, const Mask& shown, const std::string& vector,
                     std::optional<double> scale, double room);

Drawing draw_arrows(const ShownAtoms& atoms, const ArrowLook& look);

}  // namespace raykiln
