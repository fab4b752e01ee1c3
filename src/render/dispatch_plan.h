// Cuts a render into dispatches that each take about a given time. It knows no device, only timings.
#pragma once

#include <cstdint>
#include <optional>

#include "render/batch.h"

namespace raykiln {

struct DispatchLimits {
  double target_seconds;
  uint64_t fewest_paths;  // so few run side by side, and fewer would take no less time
};

// How many paths the next dispatch may have, after one of `paths` took `seconds`. It shrinks at once, and grows to
// at most four times what has been measured.
uint64_t next_budget(uint64_t budget, uint64_t paths, double seconds, DispatchLimits limits);

// Goes over the whole image in passes of growing sample counts.
class DispatchPlan {
 public:
  DispatchPlan(uint32_t pixels, uint32_t samples, DispatchLimits limits)
      : pixels_(pixels), samples_(samples), limits_(limits), budget_(limits.fewest_paths) {}

  // Empty once every sample of every pixel has been handed out.
  std::optional<Batch> next();

  void record(const Batch& batch, double seconds);

 private:
  uint32_t pixels_, samples_;
  DispatchLimits limits_;
  uint64_t budget_;
  bool has_settled_ = false;
  uint32_t next_slot_ = 0, first_sample_ = 0, pass_samples_ = 0;
};

}  // namespace raykiln
