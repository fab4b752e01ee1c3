#include "core/threads.h"

#include <atomic>
#include <mutex>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include "support/catch.h"

using namespace raykiln;

TEST_CASE("nested loops cover each index once on no more threads than were asked for") {
  for (const unsigned threads : {1U, 2U, 5U}) {
    set_thread_count(threads);
    std::vector<int> visits(7000);
    std::set<std::thread::id> used;
    std::mutex mutex;
    parallel_for(7, 1, [&](size_t row, size_t) {
      parallel_for(1000, 64, [&](size_t begin, size_t end) {
        const std::lock_guard lock(mutex);
        used.insert(std::this_thread::get_id());
        for (size_t i = begin; i < end; i++) visits[row * 1000 + i] += begin % 64 == 0 ? 1 : 2;
      });
    });
    CHECK((visits == std::vector(7000, 1)));
    CHECK(used.size() <= threads);
  }
  set_thread_count(0);
}

TEST_CASE("an exception leaves the loop and cuts no inner loop short") {
  set_thread_count(2);
  std::atomic<bool> inner_has_begun = false;
  std::atomic<size_t> done = 0;
  const auto fail_or_loop = [&](size_t task, size_t) {
    if (task == 1) {
      while (!inner_has_begun) std::this_thread::yield();
      throw std::range_error("expected");
    }
    parallel_for(100'000, 1, [&](size_t, size_t) {
      inner_has_begun = true;
      done++;
    });
  };
  CHECK_THROWS_AS(parallel_for(2, 1, fail_or_loop), std::range_error);
  CHECK(done == 100'000);
  set_thread_count(0);
}
