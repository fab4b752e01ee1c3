// A prefix sum and a radix sort of 32-bit numbers in a device's memory.
#pragma once

#include "render/grid/build_queue.h"

namespace raykiln {

// Replaces each value by the sum of those before it, or by UINT32_MAX where that is more.
void exclusive_scan(BuildQueue& queue, const cl::Buffer& values, uint32_t count);

struct Pairs {
  cl::Buffer keys, values;
};

// A stable sort by the lowest `key_bits` bits. The result is in the given buffers, or in new ones of the same sizes.
Pairs sort_pairs(BuildQueue& queue, Pairs pairs, uint32_t count, uint32_t key_bits);

}  // namespace raykiln
