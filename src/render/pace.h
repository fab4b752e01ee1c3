// How much work one dispatch of a device may have, from the timings of those before. It knows no device.
#pragma once

#include <cstdint>

namespace raykiln {

struct DispatchLimits {
  double target_seconds;
  uint64_t fewest_paths;  // so few run side by side, and fewer would take no less time
  uint64_t growth = 4;
};

// How many paths the next dispatch may have, after one of `paths` took `seconds`. It shrinks at once, and grows to
// at most `growth` times what has been measured.
uint64_t next_budget(uint64_t budget, uint64_t paths, double seconds, DispatchLimits limits);

class Pace {
 public:
  explicit Pace(DispatchLimits limits) : limits_(limits), budget_(limits.fewest_paths) {}

  uint64_t growth() const { return limits_.growth; }
  uint64_t budget() const { return budget_; }
  // In paths a second; 0 before the first timing.
  double rate() const { return recent_seconds_ > 0 ? recent_paths_ / recent_seconds_ : 0; }

  void record(uint64_t paths, double seconds);
  void expect_dearer_paths(double factor);

 private:
  DispatchLimits limits_;
  uint64_t budget_;
  uint64_t settled_budget_ = 0;  // after the last dispatch that came near the target
  double recent_paths_ = 0, recent_seconds_ = 0;
};

}  // namespace raykiln
