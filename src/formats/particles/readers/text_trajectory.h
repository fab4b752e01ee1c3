// What the text formats share: finding a frame by passing those before it, and a last frame that is cut short.
#pragma once

#include <optional>

#include "formats/particles/trajectory.h"
#include "formats/text/line_stream.h"

namespace raykiln {

class TextTrajectory : public Trajectory {
 public:
  uint32_t frame_count() final;
  std::optional<ParticleFrame> read(uint32_t frame) final;

 protected:
  enum class Found { frame, end, cut_frame };

  TextTrajectory(const std::filesystem::path& path, MessageSink sink) : lines(path), warn(std::move(sink)) {}

  // Reads the frame that comes next in `lines`, or only passes it if `frame` is null.
  virtual Found next_frame(ParticleFrame* frame) = 0;

  uint32_t next_number() const { return next_; }
  bool at_first_frame() const { return next_ == 0; }
  // For formats without counts, after each frame: whether the file just stops, with fewer particles than last time.
  bool ends_early(uint64_t particles);

  LineStream lines;
  MessageSink warn;
  std::optional<uint64_t> promised;  // the particles that the frame's header announces

 private:
  bool advance(ParticleFrame* frame);
  void go_back_unless_before(uint32_t frame);

  uint32_t next_ = 0;
  uint64_t previous_particles_ = 0;
  bool between_frames_ = true;
  std::optional<uint32_t> count_;
};

}  // namespace raykiln
