// Surveys the emission texture of a quad or a triangle, and builds a quadtree that leads samples to its bright parts.
#pragma once

#include <vector>

#include "pack/lights/brightness.h"
#include "pack/packed_world.h"

namespace raykiln {

// The UVs at the corner and at the ends of the two edges.
struct GlowPatch {
  std::array<Uv, 3> uvs;
  bool is_triangle;

  // The length of its longer edge.
  double texels(const Brightness& brightness) const;
};

// Shares out the time and the memory of surveys. Each gets a cell for each texel, while that is affordable.
class GlowBudget {
 public:
  void count(const GlowPatch& patch, const Brightness& brightness);
  // Once all are counted. A power of two.
  uint32_t cells_across(const GlowPatch& patch, const Brightness& brightness) const;

 private:
  double wanted_cells_ = 0;
};

class GlowSurvey {
 public:
  GlowSurvey(const GlowPatch& patch, const Brightness& brightness, uint32_t cells_across);

  double mean_brightness() const { return mean_; }
  // Returns what names the tree in the light's `kind`, or 0 where even samples are good enough.
  uint32_t add_tree(std::vector<GlowNodeRecord>& nodes) const;

 private:
  struct Moments {
    double mean = 0, mean_square = 0;
  };
  Moments build(size_t node, uint32_t x, uint32_t y, uint32_t size, std::vector<GlowNodeRecord>& nodes) const;

  uint32_t across_;
  std::vector<float> cells_;
  double mean_ = 0;
};

}  // namespace raykiln
