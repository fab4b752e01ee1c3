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
};

}  // namespace raykiln
