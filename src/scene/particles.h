// Spheres by the million, and sticks between them: one material, and a colour each.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/vector.h"

namespace raykiln {

struct Particle {
  Vec3f center;  // from the set's origin
  float radius = 1;
};

// An open tube or cone. Its set's particles close its ends, so they alone tell where the set is.
struct Stick {
  std::array<Vec3f, 2> ends;  // from the set's origin; they differ
  std::array<float, 2> radii;
  std::array<uint32_t, 2> colors;  // of its halves, as those of particles

  Boxf bounds() const {
    Boxf box;
    for (int end = 0; end < 2; end++)
      box.extend(Boxf{ends[end] - Vec3f::all(radii[end]), ends[end] + Vec3f::all(radii[end])});
    return box;
  }
};

struct ParticleSet {
  Vec3 origin;
  std::vector<Particle> particles;
  std::vector<uint32_t> colors;  // 0xBBGGRR in sRGB, which multiply the material's; one each, or none at all
  uint32_t material = 0;
  std::vector<Vec3f> remainders;  // what the floats of the centres lack, where that would show; one each, or none
  std::vector<Stick> sticks;
  uint32_t name = 0;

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
