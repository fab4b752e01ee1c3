// Where most of a cloud is, whatever a few strays do.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/vector.h"

namespace raykiln {

// At most `most` indices below `count`, one from each of as many equal runs. Its place in the run varies, since files
// list lattices row by row.
inline std::vector<size_t> sample_indices(size_t count, size_t most) {
  std::vector<size_t> indices(std::min(count, most));
  for (size_t i = 0; i < indices.size(); i++) {
    const size_t begin = i * count / indices.size(), end = (i + 1) * count / indices.size();
    indices[i] = begin + (i * i * 0x9e3779b97f4a7c15 >> 32) % (end - begin);
  }
  return indices;
}

// The box round these, but for the `strays` that reach farthest on each side. They must be finite, and more than twice
// that many.
inline Box core_bounds(std::vector<Box> boxes, size_t strays) {
  Box core;
  const auto kept = boxes.begin() + ptrdiff_t(strays);
  for (int axis = 0; axis < 3 && !boxes.empty(); axis++) {
    std::ranges::nth_element(boxes, kept, {}, [&](const Box& box) { return box.lower[axis]; });
    core.lower[axis] = kept->lower[axis];
    std::ranges::nth_element(boxes, kept, {}, [&](const Box& box) { return -box.upper[axis]; });
    core.upper[axis] = kept->upper[axis];
  }
  return core;
}

}  // namespace raykiln
