// How much work one dispatch of a device may have, from the timings of those before. It knows no device.
#pragma once

#include <cstdint>

namespace raykiln {

struct DispatchLimits {
  double target_seconds;
  uint64_t fewest_paths;  // so few run side by side, and fewer would take no less time
  uint64_t growth = 4;
  uint64_t most_paths = uint64_t(1) << 36;  // the kernels count a dispatch's runs in 32 bits
  // Cost differs a thousandfold across an image. A dispatch's time predicts the next one's only when both take many
  // scattered tiles, so a pass has no more samples than leaves room for this many pixels.
  uint64_t representative_pixels = 1 << 13;
};

// How many paths the next dispatch may have, after one of `paths` took `seconds`. It shrinks at once, and grows to
// at most `growth` times what has been measured.
uint64_t next_budget(uint64_t budget, uint64_t paths, double seconds, DispatchLimits limits);

class Pace {
 public:
  explicit Pace(DispatchLimits limits) : limits_(limits), budget_(limits.fewest_paths) {}

  const DispatchLimits& limits() const { return limits_; }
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
