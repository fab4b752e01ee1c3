#include "core/threads.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "core/integers.h"
#include "core/os/hardware.h"

namespace raykiln {
namespace {

unsigned chosen_count = 0;

}  // namespace

unsigned thread_count() {
  static const unsigned allowed = allowed_cores();
  return chosen_count > 0 ? chosen_count : allowed;
}

void set_thread_count(unsigned count) { chosen_count = count; }

void parallel_for(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body) {
  std::atomic<size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag first_failure;
  const auto work = [&] {
    try {
      for (size_t begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain))
        body(begin, std::min(count, begin + grain));
    } catch (...) {
      next = count;
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
    }
  };
  std::vector<std::thread> helpers;
  try {
    for (size_t i = 1; i < std::min<size_t>(thread_count(), divide_up(count, grain)); i++) helpers.emplace_back(work);
  } catch (const std::system_error&) {
    // A cluster may ration threads. Those that have started do all the work.
  }
  work();
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace raykiln
