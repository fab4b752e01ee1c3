// Everything that a job writes as it goes: finished pictures, previews and checkpoints.
#pragma once

#include <future>
#include <memory>

#include "core/stopwatch.h"
#include "job/frame_plan.h"
#include "job/picture_writer.h"

namespace raykiln {

class ProgressKeeper {
 public:
  ProgressKeeper(const JobOptions& options, const FramePlan& plan, const Settings& settings,
                 FinishedFrames finished_frames, Reporter& reporter);

  bool needs_layers() const;
  bool needs_guides() const { return writer_.needs_guides() || !frame_.checkpoint.empty(); }

  void begin(const PlannedFrame& frame, std::shared_ptr<RenderState> state);

  double seconds_until_due() const;
  // A full disk may not stay full, so a failure here only costs a message.
  void save_what_is_due();

  // Writes the picture in the background. If that fails, its samples are saved wherever they can be.
  void finish();

  // Saves what is not saved yet, and tells how to go on from there. After a failure, that includes samples for which no
  // checkpoint was asked.
  enum class Ending { done, stopped, failed };
  void close(Ending ending);

  // The first so far.
  Failure failure() const { return failure_; }
  double seconds_writing() const { return seconds_writing_; }

 private:
  struct Written {
    uint32_t frame;
    uint64_t fingerprint;
    Failure failure;
    double seconds;
  };

  void save_unfinished(Ending ending);
  Failure save_checkpoint();
  Failure write_picture(const RenderState& state, const PlannedFrame& frame, bool is_in_checkpoint) const;
  void rescue(const RenderState& state, const PlannedFrame& frame) const;
  void tell_where_saved(const RenderState& state, const std::filesystem::path& path) const;
  void await_picture();

  const JobOptions& options_;
  Reporter& reporter_;
  bool shares_checkpoint_;
  PictureWriter writer_;
  FinishedFrames finished_frames_;
  PlannedFrame frame_;
  std::shared_ptr<RenderState> state_;
  Stopwatch since_checkpoint_, since_preview_;
  double seconds_writing_ = 0, last_saving_seconds_ = 0;
  Failure failure_;
  std::future<Written> writing_;
};

}  // namespace raykiln
