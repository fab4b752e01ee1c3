// Cuts a task into dispatches for devices that pull them as they finish. It knows no device, only timings, and goes
// over all the pixels in passes of growing sample counts. Times are seconds from its start.
#pragma once

#include <deque>
#include <optional>

#include "core/vector.h"
#include "render/batch.h"
#include "render/pace.h"
#include "shared/frame_records.h"

namespace raykiln {

struct Deadlines {
  double pause = infinity;  // another plan will carry on from there
  double end = infinity;    // of the render, which should leave all pixels with about as many samples
};

class DispatchPlan {
 public:
  DispatchPlan(uint32_t pixels, uint32_t first_sample, uint32_t end_sample, Deadlines deadlines = {})
      : pixels_(pixels), first_sample_(first_sample), end_sample_(end_sample), deadlines_(deadlines) {}

  // Returns the number that the device goes by here. The plan keeps its pace up to date.
  size_t add_device(Pace& pace);

  // Empty while there is nothing that the device is `ready` for and would finish in time.
  std::optional<Batch> next(size_t device, double now, SampleSpan ready = {});
  // The sample that its next batch would start with. Empty if it is to get no more.
  std::optional<uint32_t> next_sample(size_t device, double now) const;
  void record(size_t device, const Batch& batch, double seconds, double now);

  // Nobody waits for a first picture, so passes may be long from the start.
  void skip_first_look() { head_start_ = MAX_BATCH_SAMPLES; }

  // Hands out no more than it takes to leave whole tiles.
  void close() { is_closed_ = true; }

  // How many samples the pixel has when every device is done.
  uint32_t samples_at(uint32_t slot) const { return first_sample_ + (slot < next_slot_ ? pass_samples_ : 0); }

 private:
  struct Taker {
    Pace* pace;
    Batch claim;              // whole tiles that it has yet to start on
    uint32_t slots_done = 0;  // of the claim's first sample
    uint64_t owed_paths = 0;  // claimed and not finished
    double busy_since = 0;

    double busy_for(double now) const;
  };

  double seconds_available(const Taker& taker, double now) const;
  uint32_t choose_pass_samples(uint64_t budget, const DispatchLimits& limits, uint32_t end_sample, double now) const;
  Batch claim(const Taker& taker, SampleSpan ready, double now);

  uint32_t pixels_, first_sample_, end_sample_;
  Deadlines deadlines_;
  std::deque<Taker> takers_;
  uint32_t next_slot_ = 0, pass_samples_ = 0, head_start_ = 0;
  bool has_begun_ = false, is_closed_ = false;
};

}  // namespace raykiln
