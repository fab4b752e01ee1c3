#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "core/os/confinement.h"

namespace raykiln {

void allow_seconds(uint64_t seconds) {
  const itimerval timer{.it_value = {.tv_sec = time_t(seconds)}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

std::FILE* confine_process(uint64_t bytes, uint64_t seconds) {
  const auto limit = [](auto resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);
  };
  limit(RLIMIT_DATA, bytes), limit(RLIMIT_CORE, 0), allow_seconds(seconds);
  std::FILE* output = fdopen(dup(STDOUT_FILENO), "wb");
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO), dup2(nowhere, STDERR_FILENO);
  return output;
}

}  // namespace raykiln
