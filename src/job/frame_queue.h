// The frames of a plan that are still to be done, in the order in which they are rendered.
#pragma once

#include "film/render_state.h"
#include "job/frame_plan.h"

namespace raykiln {

struct QueuedFrame {
  size_t place = 0;
  PlannedFrame planned;
  // Its files are whole, and were made from a scene of this fingerprint. If it is still that, nothing is left to do.
  std::optional<uint64_t> finished_as;
};

class FrameQueue {
 public:
  FrameQueue(const FramePlan& plan, const Settings& settings, bool skip_existing)
      : plan_(plan), settings_(settings), skip_existing_(skip_existing) {}

  // Takes up the checkpoint that the frames share. Returns the finished frames that count for these settings.
  FinishedFrames resume(const RenderState& saved);

  // Leaves out the frames that may be skipped unread. Empty at the end, or if `goes_on` says so.
  std::optional<QueuedFrame> next(const std::function<bool()>& goes_on);

  // How many frames have been handed out or left out.
  size_t passed() const { return passed_; }

 private:
  bool has_whole_files(const PlannedFrame& frame) const;

  const FramePlan& plan_;
  const Settings& settings_;
  bool skip_existing_;
  FinishedFrames finished_;
  size_t first_place_ = 0, passed_ = 0;
};

}  // namespace raykiln
