// Everything that a job writes as it goes: finished pictures, previews and checkpoints.
#pragma once

#include <future>

#include "cli/frame_plan.h"
#include "cli/picture_writer.h"

namespace raykiln {

class ProgressKeeper {
 public:
  ProgressKeeper(const Arguments& arguments, const FramePlan& plan, const OutputSettings& output,
                 std::vector<uint32_t> finished_frames, Console& console);

  bool needs_guides() const;

  void begin(const PlannedFrame& frame, std::shared_ptr<RenderState> state);

  double seconds_until_due() const;
  // A full disk may not stay full, so a failure here only costs a message.
  void save_what_is_due();

  // Writes the picture in the background.
  void finish(bool is_last);

  // After a signal or a failure. With `at_any_cost`, it makes a checkpoint although none was asked for.
  // Returns the checkpoint that now holds the work, if one does.
  std::filesystem::path save_everything(bool at_any_cost);

  // Waits for the picture being written, and returns the first failure so far.
  ExitCode settle();
  ExitCode failure() const { return failure_; }
  double seconds_writing() const { return seconds_writing_; }

 private:
  struct Written {
    uint32_t frame;
    ExitCode code;
    double seconds;
  };

  ExitCode save_checkpoint(const std::filesystem::path& path);
  void note(ExitCode code);

  const Arguments& arguments_;
  Console& console_;
  bool shares_checkpoint_;
  PictureWriter writer_;
  std::vector<uint32_t> finished_frames_;
  const PlannedFrame* frame_ = nullptr;
  std::shared_ptr<RenderState> state_;
  Stopwatch since_checkpoint_, since_preview_;
  double seconds_writing_ = 0, last_saving_seconds_ = 0;
  ExitCode failure_ = ExitCode::done;
  std::future<Written> writing_;
};

}  // namespace raykiln
