#include "staging/molecules/neighbor_grid.h"

#include <bit>
#include <numeric>

#include "core/reduce.h"

namespace raykiln {

NeighborGrid::NeighborGrid(std::span<const Vec3f> points, double cell_size)
    : cells_per_length_(std::min(1 / cell_size, 1e300)),
      mask_(std::bit_ceil(2 * points.size() + 16) - 1),
      starts_(mask_ + 2),
      entries_(points.size()) {
  std::vector<uint32_t> buckets(points.size());
  parallel_for(points.size(), bulk_grain, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) buckets[i] = uint32_t(bucket_of(cell_of(points[i])));
  });
  for (const uint32_t bucket : buckets) crowding_ = std::max<size_t>(crowding_, ++starts_[bucket]);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (auto i = uint32_t(points.size()); i-- > 0;) entries_[--starts_[buckets[i]]] = {points[i], i};
}

}  // namespace raykiln
