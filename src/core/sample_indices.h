#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <random>
#include <vector>

namespace raykiln {

// All indices below `count`, or about `most` of them in order: always the same, yet random, since files list lattices
// row by row.
inline std::vector<size_t> sample_indices(size_t count, size_t most) {
  std::vector<size_t> indices(std::min(count, most));
  std::iota(indices.begin(), indices.end(), 0);
  if (count <= most) return indices;
  std::mt19937_64 random(count);
  for (size_t& index : indices) index = random() % count;
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return indices;
}

}  // namespace raykiln
