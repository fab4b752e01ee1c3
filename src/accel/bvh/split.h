// Ways to divide a node's fragments in two, priced by the surface area heuristic.
#pragma once

#include <array>

#include "accel/bvh/bounds.h"
#include "accel/bvh/tree.h"

namespace raykiln::bvh {

constexpr int max_bins = 32;

// Equal slices of a box along each axis.
class BinGrid {
 public:
  BinGrid(const Bounds& bounds, int count) : lower_(bounds.lower), count_(count) {
    step_ = (bounds.upper - bounds.lower) / float(count);
    scale_ = step_ > 1e-30F ? 1 / step_ : Float4{};
  }

  int count() const { return count_; }
  Int4 bins_of(Float4 point) const {
    return __builtin_convertvector(
        lane_min(lane_max((point - lower_) * scale_, Float4{}), Float4{} + float(count_ - 1)), Int4);
  }
  float plane_below(int axis, int bin) const { return lower_[axis] + step_[axis] * float(bin); }

 private:
  Float4 lower_, step_, scale_;
  int count_;
};

struct Bin {
  Bounds bounds;
  uint32_t entering = 0, leaving = 0;  // fragments that begin and that end here
};

struct Split {
  float cost = infinity;  // stays infinite where no plane has something on each side
  int axis = 0, bin = 0;  // the first bin of the upper side
  std::array<Bounds, 2> bounds;
  std::array<uint32_t, 2> counts{};
};

// Replaces `best` where a plane between these bins is cheaper. Fragments are paid for in whole leaves.
void sweep_bins(std::span<const Bin> bins, int axis, uint32_t leaf_size, Split& best);

// Each fragment goes whole to the side of its centre. Partitioning returns the size of the lower side.
Split find_object_split(std::span<const Fragment> fragments, const BinGrid& grid, uint32_t leaf_size);
size_t partition_objects(std::span<Fragment> fragments, const BinGrid& grid, const Split& split);
size_t partition_at_median(std::span<Fragment> fragments, int axis);

// Triangles that cross the plane are cut (Stich et al. 2009, "Spatial splits in bounding volume hierarchies").
Split find_spatial_split(std::span<const Fragment> fragments, const TriangleList& triangles, const BinGrid& grid,
                         uint32_t leaf_size);
std::array<std::vector<Fragment>, 2> partition_space(std::span<const Fragment> fragments, const TriangleList& triangles,
                                                     const BinGrid& grid, Split split);

}  // namespace raykiln::bvh
