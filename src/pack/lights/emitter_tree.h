// A tree over millions of emitters. It halves space without sorting, so it builds far sooner than the lights' tree.
#pragma once

#include <span>
#include <vector>

#include "pack/packed_world.h"

namespace raykiln {

struct Emitter {
  Vec3f center;
  float radius;
  float intensity;  // above 0
  EmitterRecord record;
};

// Emitters as they look from afar.
struct Glow {
  Vec3 center;        // of power
  double spread = 0;  // the mean squared distance of the light from there
  double intensity = 0;
};

struct EmitterTree {
  uint32_t root = NO_INDEX;
  uint32_t first = 0, end = 0;  // in packed.emitters
  Glow glow;
};

// Appends the nodes, and the emitters in the order of the leaves. Of more than `most_leaves`, neighbours of like power
// share a leaf, so that there are about that many.
EmitterTree add_emitter_tree(std::span<Emitter> emitters, PackedWorld& packed, size_t most_leaves = 1 << 22);

}  // namespace raykiln
