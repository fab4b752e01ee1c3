#include "render/pace.h"

#include <algorithm>

namespace raykiln {

uint64_t next_budget(uint64_t budget, uint64_t paths, double seconds, DispatchLimits limits) {
  const double affordable = double(paths) * limits.target_seconds / std::max(seconds, 1e-9);
  const uint64_t proven = std::min(std::max(budget, limits.growth * paths), limits.most_paths);
  return std::max(uint64_t(std::min(affordable, double(proven))), limits.fewest_paths);
}

void Pace::record(uint64_t paths, double seconds) {
  // Once the size is about right, a quick dispatch has most likely just missed the costly tiles.
  const uint64_t ceiling =
      settled_budget_ > 0 ? std::max(budget_ + budget_ / 2 + 1, settled_budget_) : limits_.most_paths;
  budget_ = std::min(next_budget(budget_, paths, seconds, limits_), ceiling);
  if (seconds > limits_.target_seconds / 2) settled_budget_ = budget_;
  recent_paths_ = recent_paths_ / 2 + double(paths);
  recent_seconds_ = recent_seconds_ / 2 + seconds;
}

void Pace::expect_dearer_paths(double factor) {
  if (factor <= 1) return;
  budget_ = std::max(uint64_t(double(budget_) / factor), limits_.fewest_paths);
  settled_budget_ = 0;
}

}  // namespace raykiln
