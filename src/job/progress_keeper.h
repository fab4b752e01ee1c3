// Everything that a job writes as it goes: finished pictures, previews and checkpoints.
#pragma once

#include <future>

#include "job/frame_plan.h"
#include "job/picture_writer.h"

namespace raykiln {

class ProgressKeeper {
 public:
  ProgressKeeper(const JobOptions& options, const FramePlan& plan, const OutputSettings& output,
                 std::vector<uint32_t> finished_frames, Reporter& reporter);

  bool needs_layers() const;

  void begin(const PlannedFrame& frame, std::shared_ptr<RenderState> state);

  double seconds_until_due() const;
  // A full disk may not stay full, so a failure here only costs a message.
  void save_what_is_due();

  // Writes the picture in the background.
  void finish(bool is_last);

  // After a stop or a failure. With `at_any_cost`, it makes a checkpoint although none was asked for.
  // Returns the checkpoint that now holds the work, if one does.
  std::filesystem::path save_everything(bool at_any_cost);

  // Waits for the picture being written, and returns the first failure so far.
  Failure settle();
  Failure failure() const { return failure_; }
  double seconds_writing() const { return seconds_writing_; }

 private:
  struct Written {
    uint32_t frame;
    Failure failure;
    double seconds;
  };

  Failure save_checkpoint(const std::filesystem::path& path);

  const JobOptions& options_;
  Reporter& reporter_;
  bool shares_checkpoint_;
  PictureWriter writer_;
  std::vector<uint32_t> finished_frames_;
  const PlannedFrame* frame_ = nullptr;
  std::shared_ptr<RenderState> state_;
  Stopwatch since_checkpoint_, since_preview_;
  double seconds_writing_ = 0, last_saving_seconds_ = 0;
  Failure failure_;
  std::future<Written> writing_;
};

}  // namespace raykiln
