// Spheres by the million: one material, and a colour each.
#pragma once

#include <cstdint>
#include <vector>

#include "core/vector.h"

namespace raykiln {

struct Particle {
  Vec3f center;  // from the set's origin
  float radius = 1;
};

struct ParticleSet {
  Vec3 origin;
  std::vector<Particle> particles;
  std::vector<uint32_t> colors;  // 0xBBGGRR in sRGB, which multiply the material's; one each, or none at all
  uint32_t material = 0;
  std::vector<Vec3f> remainders;  // what the floats of the centres lack, where that would show; one each, or none

  // From the origin, with all its detail.
  Vec3 exact_center(size_t i) const {
    return remainders.empty() ? particles[i].center.as<double>()
                              : particles[i].center.as<double>() + remainders[i].as<double>();
  }
  void set_center(size_t i, Vec3 center) {
    particles[i].center = center.as<float>();
    if (!remainders.empty()) remainders[i] = (center - particles[i].center.as<double>()).as<float>();
  }
};

}  // namespace raykiln
