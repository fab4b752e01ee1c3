// Summing up many items on all cores.
#pragma once

#include <cstddef>
#include <mutex>

#include "core/threads.h"

namespace raykiln {

// Items of a few nanoseconds each are worth a thread in blocks of this size.
constexpr size_t bulk_grain = 1 << 16;

// Calls add(part, i) for each index on copies of `start`, and joins them with extend(), in no fixed order.
template <class Part, class Add>
Part parallel_reduce(size_t count, const Part& start, const Add& add) {
  Part total = start;
  std::mutex joining;
  parallel_for(count, bulk_grain, [&](size_t begin, size_t end) {
    Part part = start;
    for (size_t i = begin; i < end; i++) add(part, i);
    const std::lock_guard lock(joining);
    total.extend(part);
  });
  return total;
}

}  // namespace raykiln
