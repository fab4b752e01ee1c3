// A quadtree that aims a source's photons where tried ones were of use.
#pragma once

#include <vector>

#include "shared/light_records.h"

namespace raykiln {

struct AimPoint {
  float x, y;    // in the unit square
  float weight;  // its part of the integral of the square of a photon's use
  float reach;   // how far round it that may hold, since the next try lies so far away
};

struct AimTree {
  std::vector<GlowNodeRecord> nodes;
  double need = 0;  // the variance of n photons is the square of this, over n
};

// Each square gives this share of its photons evenly to its quarters, for what the tries have missed.
AimTree build_aim_tree(const std::vector<AimPoint>& tries, double even_share);

}  // namespace raykiln
