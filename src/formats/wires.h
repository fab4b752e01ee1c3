// The points and lines of a model, as balls and sticks.
#pragma once

#include "scene/scene.h"

namespace raykiln {

// Only the positions and colours of its vertices count.
struct Wires {
  Mesh vertices;
  std::vector<uint32_t> points;
  std::vector<std::array<uint32_t, 2>> lines;
};

// With a radius of 0, until size_wires is called.
void add_wires(Scene& model, const Wires& wires, const Transform& transform, uint32_t material, uint32_t name = 0);

// Gives them radii that are small beside the whole model, and beside their own lengths or spacing.
void size_wires(Scene& model);

}  // namespace raykiln
