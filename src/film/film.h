// Sums of samples in fixed point. They are integers, so the order in which they were added leaves no trace.
#pragma once

#include <cstdint>
#include <vector>

#include "core/image.h"

namespace raykiln {

struct Film {
  uint32_t width = 0, height = 0;
  uint32_t channels = 3;  // a fourth counts the samples whose camera ray hit something
  uint32_t samples = 0;   // in every pixel
  double unit = 1;        // the radiance of a sum's lowest bit
  std::vector<uint64_t> sums;
};

// The mean of each pixel's samples.
Image develop(const Film& film);

}  // namespace raykiln
