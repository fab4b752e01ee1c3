#include "core/threads.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "core/integers.h"
#include "core/os/hardware.h"

namespace raykiln {
namespace {

// Its threads start when a loop first wants them, and inherit that caller's blocked signals.
struct ThreadPool {
  explicit ThreadPool(unsigned threads)
      : count(threads), limit(tbb::global_control::max_allowed_parallelism, threads), arena(int(threads)) {}

  unsigned count;
  tbb::global_control limit;  // lets the arena have more threads than there are cores
  tbb::task_arena arena;
};

// The pool is not destroyed at exit: a thread may still be in a loop when the process ends.
ThreadPool*& thread_pool() {
  static auto* pool = new ThreadPool(allowed_cores());
  return pool;
}

}  // namespace

unsigned thread_count() { return thread_pool()->count; }

void set_thread_count(unsigned count) {
  delete thread_pool();
  thread_pool() = new ThreadPool(count > 0 ? count : allowed_cores());
}

void parallel_for(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body) {
  // Blocks begin in their order, whichever task takes them, so a caller can put the longest first.
  std::atomic<size_t> next = 0;
  const auto run_block = [&](size_t) {
    const size_t begin = next.fetch_add(grain);
    body(begin, std::min(count, begin + grain));
  };
  const size_t blocks = divide_up(count, grain);
  if (blocks <= 1 || thread_count() == 1) {
    for (size_t block = 0; block < blocks; block++) run_block(block);
    return;
  }
  // An exception in an outer loop must not cut this one short, and its caller takes on no other loop's work.
  tbb::task_group_context own(tbb::task_group_context::isolated);
  thread_pool()->arena.execute([&] {
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(size_t(0), blocks, run_block, tbb::simple_partitioner(), own); });
  });
}

}  // namespace raykiln
