// Which pictures --frames and the viewpoints ask for.
#pragma once

#include "staging/input.h"

namespace raykiln {

// A sequence's frames are its pictures. Each shows the input's frame of the same number, except where many views
// are taken of one frame.
struct FrameChoice {
  uint32_t first = 0, last = 0, step = 1;
  std::optional<uint32_t> turned_frame;

  uint32_t shown_in(uint32_t frame) const { return turned_frame.value_or(frame); }
  bool is_single() const { return last - first < step; }
};

FrameChoice choose_frames(const SequenceSettings& settings, uint32_t views, Input& input);

}  // namespace raykiln
