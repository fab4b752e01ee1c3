// A smooth band through a row of knots, whose section changes along it.
#pragma once

#include "staging/figure/drawing.h"

namespace raykiln {

struct Section {
  float width, thickness;  // half of each
  float boxiness = 0;      // from an ellipse at 0 to a rectangle with round corners at 1
};

struct Knot {
  Vec3f position, velocity;
  std::optional<Vec3f> side;  // along the width, either way; none where the section is round
  Section section;
  Color color;
  std::optional<float> barb_width;  // an arrow's head starts here, and ends at the next knot
};

// Closed at both ends. There are at least two knots.
void add_ribbon(Mesh& mesh, const std::vector<Knot>& knots, int rings_per_knot);

}  // namespace raykiln
