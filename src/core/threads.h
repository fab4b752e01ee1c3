// How many cores the process uses, and a loop that spreads over them.
#pragma once

#include <cstddef>
#include <functional>

namespace raykiln {

// The value given to set_thread_count, or else what the affinity mask and the cgroup's quota allow.
unsigned thread_count();
// 0 stands for the default. No loop may be running.
void set_thread_count(unsigned count);

// Calls body(begin, end) on blocks of at most `grain` indices that together cover [0, count).
// The first exception thrown stops the loop and is rethrown.
void parallel_for(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body);

}  // namespace raykiln
