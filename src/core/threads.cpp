#include "core/threads.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>
#include <vector>

#include "core/integers.h"
#include "core/vector.h"

namespace raykiln {
namespace {

unsigned chosen_count = 0;

double cores_in_quota(double quota, double period) { return quota > 0 && period > 0 ? quota / period : infinity; }

// The tightest quota from the process's own cgroup up to the root.
double cgroup_cores() {
  const std::filesystem::path root = "/sys/fs/cgroup";
  double quota = 0, period = 0;
  std::ifstream(root / "cpu/cpu.cfs_quota_us") >> quota;
  std::ifstream(root / "cpu/cpu.cfs_period_us") >> period;
  double cores = cores_in_quota(quota, period);

  std::filesystem::path group;
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);)
    if (line.starts_with("0::/")) group = line.substr(4);
  for (;; group = group.parent_path()) {
    if (std::ifstream(root / group / "cpu.max") >> quota >> period)
      cores = std::min(cores, cores_in_quota(quota, period));
    if (!group.has_relative_path()) return cores;
  }
}

unsigned allowed_cores() {
  cpu_set_t mask;
  const double cores =
      sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : int(std::thread::hardware_concurrency());
  return unsigned(std::max(1.0, std::min(cores, std::ceil(cgroup_cores()))));
}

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
  for (size_t i = 1; i < std::min<size_t>(thread_count(), divide_up(count, grain)); i++) helpers.emplace_back(work);
  work();
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace raykiln
