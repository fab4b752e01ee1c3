#include "formats/particles/readers/text_trajectory.h"

#include <utility>

namespace raykiln {

uint32_t TextTrajectory::frame_count() {
  if (!count_) go_back_unless_before(next_);
  while (!count_) advance(nullptr);
  return *count_;
}

std::optional<ParticleFrame> TextTrajectory::read(uint32_t frame) {
  if (count_ && frame >= *count_) return std::nullopt;
  go_back_unless_before(frame);
  ParticleFrame result;
  while (next_ <= frame)
    if (!advance(next_ == frame ? &result : nullptr)) return std::nullopt;
  return result;
}

bool TextTrajectory::ends_early(uint64_t particles) {
  const uint64_t previous = std::exchange(previous_particles_, particles);
  return !at_first_frame() && particles < previous && !lines.has_line();
}

void TextTrajectory::go_back_unless_before(uint32_t frame) {
  if (between_frames_ && next_ <= frame) return;
  lines.rewind();
  next_ = 0;
}

bool TextTrajectory::advance(ParticleFrame* frame) {
  between_frames_ = false;
  promised.reset();
  const Found found = next_frame(frame);
  if (found == Found::frame) {
    next_++;
    between_frames_ = true;
    return true;
  }

  const std::string& path = lines.bytes().path();
  const bool is_cut = found == Found::cut_frame || lines.bytes().is_cut_off();
  if (next_ == 0 && !is_cut) throw input_error(path, ": the file holds no particles");
  if (next_ == 0 && promised)
    throw input_error(path, ": the file is cut off: it does not hold the ", *promised,
                      " particles that its header promises");
  if (next_ == 0) throw lines.error("the file is cut off within its first frame");
  count_ = next_;
  if (is_cut)
    warn(concat(path, ": the file is cut off, so what follows its ", next_, " whole frame", next_ == 1 ? "" : "s",
                " is dropped"));
  return false;
}

}  // namespace raykiln
