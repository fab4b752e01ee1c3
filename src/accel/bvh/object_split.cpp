#include <algorithm>

#include "accel/bvh/split.h"

namespace raykiln::bvh {

void sweep_bins(std::span<const Bin> bins, int axis, uint32_t leaf_size, Split& best) {
  const auto cost = [&](const Bounds& bounds, uint32_t count) {
    const uint32_t leaves = (count + leaf_size - 1) / leaf_size;
    return count == 0 ? float(infinity) : bounds.area() * float(leaves);
  };
  const int size = int(bins.size());
  std::array<float, max_bins> upper_costs;
  Bounds bounds;
  uint32_t count = 0;
  for (int bin = size - 1; bin > 0; bin--) {
    bounds.extend(bins[bin].bounds);
    count += bins[bin].leaving;
    upper_costs[bin] = cost(bounds, count);
  }

  int best_bin = 0;
  float best_cost = best.cost;
  bounds = {};
  count = 0;
  for (int bin = 1; bin < size; bin++) {
    bounds.extend(bins[bin - 1].bounds);
    count += bins[bin - 1].entering;
    const float total = cost(bounds, count) + upper_costs[bin];
    best_bin = total < best_cost ? bin : best_bin;
    best_cost = std::min(best_cost, total);
  }
  if (best_bin == 0) return;

  best = {.cost = best_cost, .axis = axis, .bin = best_bin};
  for (int bin = 0; bin < size; bin++) {
    const bool upper = bin >= best_bin;
    best.bounds[upper].extend(bins[bin].bounds);
    best.counts[upper] += upper ? bins[bin].leaving : bins[bin].entering;
  }
}

Split find_object_split(std::span<const Fragment> fragments, const BinGrid& grid, uint32_t leaf_size) {
  // Most nodes are small, and clearing only the bins that they use is much of their cost.
  thread_local std::vector<Bin> storage;
  const size_t count = grid.count();
  storage.assign(3 * count, Bin{});
  const std::span<Bin> bins = storage;
  for (const Fragment& fragment : fragments) {
    const Bounds bounds = fragment.box;
    const Int4 index = grid.bins_of(bounds.center());
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
      Bin& bin = bins[axis * count + index[axis]];
      bin.bounds.extend(bounds);
      bin.leaving = ++bin.entering;
    }
  }
  Split best;
  for (int axis = 0; axis < 3; axis++) sweep_bins(bins.subspan(axis * count, count), axis, leaf_size, best);
  return best;
}

size_t partition_objects(std::span<Fragment> fragments, const BinGrid& grid, const Split& split) {
  // Swapping every fragment is cheaper than a branch that cannot be predicted.
  size_t lower = 0;
  for (Fragment& fragment : fragments) {
    const bool is_lower = grid.bins_of(Bounds(fragment.box).center())[split.axis] < split.bin;
    std::swap(fragment, fragments[lower]);
    lower += is_lower;
  }
  return lower;
}

size_t partition_at_median(std::span<Fragment> fragments, int axis) {
  const size_t half = fragments.size() / 2;
  std::ranges::nth_element(fragments, fragments.begin() + half, {},
                           [&](const Fragment& fragment) { return fragment.box.center()[axis]; });
  return half;
}

}  // namespace raykiln::bvh
