// The trees of a scene. Each kind of primitive has its own, so that no leaf mixes kinds.
#pragma once

#include "accel/bvh/layout.h"

namespace raykiln::bvh {

struct Forest {
  Tree triangles, spheres, instances;
  std::vector<Tree> shapes;
};

Forest build_forest(const BvhInput& input, const TreeLimits& limits);

// Writes the trees into one array, under one root.
Bvh flatten(const Forest& forest, const BvhInput& input, const Layout& layout);

}  // namespace raykiln::bvh
