// For a program that runs a library which damaged input may crash, hang or make greedy.
#pragma once

#include <cstdint>
#include <cstdio>

namespace raykiln {

// The process is ended once it has used so much more of a processor's time.
void allow_seconds(uint64_t seconds);

// From here on, allocations fail past `bytes`, and the process is ended after `seconds`, without a core file.
// Returns what was standard output, which whatever the library prints no longer reaches.
std::FILE* confine_process(uint64_t bytes, uint64_t seconds);

}  // namespace raykiln
