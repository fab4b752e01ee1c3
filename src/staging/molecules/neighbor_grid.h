// Finds the points near a place, in a time that does not depend on how many there are or how far they are spread.
#pragma once

#include <span>
#include <vector>

#include "staging/molecules/lattice.h"

namespace raykiln {

// Rows of cells are hashed, and the cells of a row lie side by side.
class NeighborGrid {
 public:
  struct Entry {
    Vec3f point;
    uint32_t index;  // among the points that were given
  };

  NeighborGrid(std::span<const Vec3f> points, double cell_size);

  // Those that are near each other mostly follow each other.
  const std::vector<Entry>& entries() const { return entries_; }
  // The most points that share a place in the table.
  size_t crowding() const { return crowding_; }

  // Calls found(entry, squared distance) for the points within reach, until that returns true.
  template <class Found>
  bool find_near(Vec3f point, float reach, const Found& found) const {
    const Shift first = cell_of(point - Vec3f::all(reach)), last = cell_of(point + Vec3f::all(reach));
    const size_t width = std::min(size_t(last.x - first.x) + 1, mask_ + 1);
    for (Shift row = first; row.z <= last.z; row.z++)
      for (row.y = first.y; row.y <= last.y; row.y++)
        for (size_t bucket = bucket_of(row), left = width; left > 0; bucket = 0) {
          const size_t count = std::min(left, mask_ + 1 - bucket);
          for (size_t i = starts_[bucket]; i < starts_[bucket + count]; i++) {
            const Vec3f gap = entries_[i].point - point;
            if (dot(gap, gap) > reach * reach) continue;
            const Shift cell = cell_of(entries_[i].point);  // another row may share the buckets
            if (cell.y == row.y && cell.z == row.z && found(entries_[i], dot(gap, gap))) return true;
          }
          left -= count;
        }
    return false;
  }

 private:
  Shift cell_of(Vec3f point) const {
    const auto along = [&](float coordinate) {
      constexpr double farthest = 1 << 29;
      return int32_t(std::max(0.0, std::min(2 * farthest, coordinate * cells_per_length_ + farthest)));
    };
    return {along(point.x), along(point.y), along(point.z)};
  }
  size_t bucket_of(Shift cell) const {
    const uint64_t row = (uint64_t(cell.y) << 32 | uint64_t(cell.z)) * 0x9e3779b97f4a7c15;
    return (((row ^ row >> 32) * 0xd6e8feb86659fd93 >> 32) + uint64_t(cell.x)) & mask_;
  }

  double cells_per_length_;
  size_t mask_, crowding_ = 0;
  std::vector<uint32_t> starts_;
  std::vector<Entry> entries_;
};

}  // namespace raykiln
