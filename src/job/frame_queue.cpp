#include "job/frame_queue.h"

#include <algorithm>

#include "job/checkpoint.h"
#include "job/whole_output.h"

namespace raykiln {

FinishedFrames FrameQueue::resume(const RenderState& saved) {
  const size_t place = place_of_saved_frame(saved, plan_);
  // Saving any other frame would overwrite the saved one, so that goes first. But a stream has to keep its order.
  if (std::ranges::any_of(plan_.frame(place).outputs, &Output::is_stream)) return {};
  first_place_ = place;
  if (saved.goal != goal_of(settings_) || saved.output != settings_.output) return {};
  finished_ = saved.finished_frames;
  finished_.erase(saved.frame);
  return finished_;
}

std::optional<QueuedFrame> FrameQueue::next(const std::function<bool()>& goes_on) {
  while (passed_ < plan_.size() && goes_on()) {
    const size_t turn = passed_++, place = turn == 0 ? first_place_ : turn - (turn <= first_place_ ? 1 : 0);
    QueuedFrame frame{place, plan_.frame(place)};
    if (const auto found = finished_.find(frame.planned.number); found != finished_.end())
      frame.finished_as = found->second;
    if (!(frame.finished_as || skip_existing_) || !has_whole_files(frame.planned))
      return QueuedFrame{place, frame.planned};
    if (frame.finished_as) return frame;
  }
  return std::nullopt;
}

bool FrameQueue::has_whole_files(const PlannedFrame& frame) const {
  return std::ranges::all_of(frame.outputs, [&](const Output& output) {
    return is_whole(output, settings_.width, settings_.height, plan_.picture_shard);
  });
}

}  // namespace raykiln
