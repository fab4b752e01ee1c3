// A few points far from all the rest: a sensor's glitch, an atom that flew off, a vertex at the origin of a survey.
#pragma once

#include "scene/scene.h"

namespace raykiln {

// Boxes round some thousands of the vertices and particles, each as likely as any other, and always the same.
std::vector<Box> sample_points(const Scene& scene);

// Round the boxes, less the `count` that reach furthest on each side.
Box without_outermost(std::vector<Box> boxes, size_t count);

// A box outside which particles and the vertices of meshes are strays. It is all of space for most scenes.
class StrayFence {
 public:
  explicit StrayFence(const Scene& scene);

  const Box& box() const { return box_; }
  bool admits(Vec3 center, double radius) const {
    return min_component(center - box_.lower) >= -radius && min_component(box_.upper - center) >= -radius;
  }

 private:
  Box box_{Vec3::all(-infinity), Vec3::all(infinity)};
};

}  // namespace raykiln
