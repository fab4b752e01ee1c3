// For a program that runs a library which damaged input may crash, hang or make greedy.
#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>

namespace raykiln {

// From here on, allocations fail past the one limit, and the process is ended past the other, without a core file.
// Returns what was standard output, which whatever the library prints no longer reaches.
inline std::FILE* confine_process(uint64_t bytes, uint64_t seconds) {
  const auto limit = [](auto resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);
  };
  limit(RLIMIT_DATA, bytes), limit(RLIMIT_CPU, seconds), limit(RLIMIT_CORE, 0);
  std::FILE* output = fdopen(dup(STDOUT_FILENO), "wb");
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO), dup2(nowhere, STDERR_FILENO);
  return output;
}

}  // namespace raykiln
