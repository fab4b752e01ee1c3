#include "accel/bvh/split.h"

namespace raykiln::bvh {
namespace {

// The bounds of what lies below and above a plane, of the part of a triangle that is within `bounds`.
std::array<Bounds, 2> cut(const Triangle& triangle, const Bounds& bounds, int axis, float plane) {
  std::array<Bounds, 2> sides;
  Float4 from = to_float4(triangle.vertices[2]);
  float from_height = triangle.vertices[2][axis] - plane;
  for (const Vec3f& vertex : triangle.vertices) {
    const Float4 to = to_float4(vertex);
    const float height = vertex[axis] - plane;
    if (height <= 0) sides[0].extend(to);
    if (height >= 0) sides[1].extend(to);
    if ((height < 0) != (from_height < 0)) {
      const Float4 between = from + (to - from) * (from_height / (from_height - height));
      const Float4 crossing = Int4{0, 1, 2, 3} == axis ? Float4{} + plane : between;
      for (Bounds& side : sides) side.extend(crossing);
    }
    from = to;
    from_height = height;
  }
  // Rounding can part a side from `bounds` by a hair. Clamping keeps such a sliver, where intersecting would lose it.
  const auto clamp = [&](Float4 point) { return lane_min(lane_max(point, bounds.lower), bounds.upper); };
  for (Bounds& side : sides) side = {clamp(side.lower), clamp(side.upper)};
  return sides;
}

}  // namespace

Split find_spatial_split(std::span<const Fragment> fragments, const TriangleList& triangles, const BinGrid& grid,
                         uint32_t leaf_size) {
  std::array<std::array<Bin, max_bins>, 3> bins;
  for (const Fragment& fragment : fragments) {
    const Triangle triangle = triangles[fragment.primitive];
    const Bounds whole = fragment.box;
    const Int4 first = grid.bins_of(whole.lower), last = grid.bins_of(whole.upper);
    for (int axis = 0; axis < 3; axis++) {
      Bounds rest = whole;
      int bin = first[axis];
      bins[axis][bin].entering++;
      for (; bin < last[axis] && grid.plane_below(axis, bin + 1) < whole.upper[axis]; bin++) {
        const auto [below, above] = cut(triangle, rest, axis, grid.plane_below(axis, bin + 1));
        bins[axis][bin].bounds.extend(below);
        rest = above;
      }
      bins[axis][bin].bounds.extend(rest);
      bins[axis][bin].leaving++;
    }
  }
  Split best;
  for (int axis = 0; axis < 3; axis++) sweep_bins(std::span(bins[axis]).first(grid.count()), axis, leaf_size, best);
  return best;
}

std::array<std::vector<Fragment>, 2> partition_space(std::span<const Fragment> fragments, const TriangleList& triangles,
                                                     const BinGrid& grid, Split split) {
  const float plane = grid.plane_below(split.axis, split.bin);
  // What it costs more to put a fragment whole on one side than to cut it.
  const auto cost_of_keeping = [&](const Fragment& fragment, int side) {
    const Bounds& bounds = split.bounds[side];
    return ((bounds | fragment.box).area() - bounds.area()) * float(split.counts[side]) - split.bounds[1 - side].area();
  };
  std::array<std::vector<Fragment>, 2> sides;
  for (const Fragment& fragment : fragments) {
    const bool is_above = fragment.box.lower[split.axis] >= plane;
    if (is_above || fragment.box.upper[split.axis] <= plane) {
      sides[is_above].push_back(fragment);
    } else if (const int side = cost_of_keeping(fragment, 1) < cost_of_keeping(fragment, 0);
               cost_of_keeping(fragment, side) < 0 && split.counts[1 - side] > 1) {
      sides[side].push_back(fragment);
      split.bounds[side].extend(fragment.box);
      split.counts[1 - side]--;
    } else {
      const auto parts = cut(triangles[fragment.primitive], fragment.box, split.axis, plane);
      for (const int part : {0, 1}) sides[part].push_back({parts[part].box(), fragment.primitive, fragment.reach});
    }
  }
  return sides;
}

}  // namespace raykiln::bvh
