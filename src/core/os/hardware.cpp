#include "core/os/hardware.h"

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#include "core/vector.h"

namespace raykiln {
namespace {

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

std::string first_word(const std::filesystem::path& file) {
  std::string word;
  std::ifstream(file) >> word;
  return word;
}

}  // namespace

unsigned allowed_cores() {
  double cores = std::thread::hardware_concurrency();
#ifdef __linux__
  if (cpu_set_t mask; sched_getaffinity(0, sizeof mask, &mask) == 0) cores = CPU_COUNT(&mask);
#endif
  return unsigned(std::max(1.0, std::min(cores, std::ceil(cgroup_cores()))));
}

std::set<std::string> graphics_vendors(const std::filesystem::path& pci_folder) {
  constexpr std::string_view display_class = "0x03";
  std::set<std::string> vendors;
  std::error_code no_bus;
  for (const auto& card : std::filesystem::directory_iterator(pci_folder, no_bus))
    if (first_word(card.path() / "class").starts_with(display_class))
      vendors.insert(first_word(card.path() / "vendor"));
  return vendors;
}

}  // namespace raykiln
