#include "staging/frame_choice.h"

#include <algorithm>

namespace raykiln {

FrameChoice choose_frames(const SequenceSettings& settings, uint32_t views, Input& input) {
  std::optional<FrameRange> range = settings.frames;
  if (!range && input.is_scene_series()) range = {.first = 0};
  std::optional<uint32_t> turned;
  if (views > 0 && (!range || !input.has_frame(1))) turned = 0;
  if (!range) return {0, std::max(views, 1u) - 1, 1, turned};

  // Of an input that stands still, the range picks pictures of the views.
  const uint32_t last = range->last ? *range->last : (turned ? views : input.frame_count()) - 1;
  const uint32_t first = range->first.value_or(last);
  if (turned && std::max(first, last) >= views)
    throw input_error(input.name().string(), ": --frames: there is no frame ", std::max(first, last), " among ", views,
                      " views; frames count from 0");
  if (first > last) input.require_frame(first, "--frames");
  if (views == 0 || turned || !range->is_one_frame)
    return {first, last - (last - first) % range->step, range->step, turned};
  return {0, views - 1, 1, first};
}

}  // namespace raykiln
