// Renders one input. While the devices work on a frame, the next is read and the last is written.
#pragma once

#include "core/os/file_lock.h"
#include "job/blank_watch.h"
#include "job/frame_queue.h"
#include "job/frame_reader.h"
#include "job/input_guard.h"
#include "job/input_opener.h"
#include "job/progress_keeper.h"
#include "job/stats.h"
#include "render/device_pool.h"

namespace raykiln {

class RenderJob {
 public:
  // Refuses outputs that cannot be written or would cost a file.
  RenderJob(OpenedInput input, const JobOptions& options, NameRegister& names, InputGuard& inputs, Reporter& reporter);

  // Throws a usage error if any scene of the batch reads this file.
  void check_not_read(const std::filesystem::path& output);
  void write_colorbar();

  // A failure to write is reported here, and returned. Any other is thrown once the work has been saved.
  Failure run(DevicePool& devices);

  const JobStats& stats() const { return stats_; }

 private:
  void check_files(size_t place);
  void write_cameras();
  RenderState blank_state(uint32_t frame, Identity identity) const;
  void open_checkpoint(const std::filesystem::path& path);
  void choose_lighting(DevicePool& devices);
  FinishedFrames resume_sequence(DevicePool& devices);
  std::shared_ptr<RenderState> starting_state(const PlannedFrame& frame, Identity identity);
  std::optional<QueuedFrame> next_frame();
  void render_frames(DevicePool& devices, QueuedFrame first, ProgressKeeper& keeper);
  void render_frame(DevicePool& devices, const PlannedFrame& frame, size_t frames_left, LoadedFrame loaded,
                    RenderState& state, ProgressKeeper& keeper);

  Stopwatch clock_;  // from when its input was first waited for
  const JobOptions& options_;
  InputGuard& inputs_;
  Reporter& reporter_;
  std::unique_ptr<Sequence> owned_sequence_;
  Sequence& sequence_;
  Settings settings_;  // every frame is developed with its `output`
  FramePlan plan_;
  FrameQueue queue_;
  FrameReader reader_;
  BlankWatch blank_watch_;
  std::optional<FileLock> checkpoint_lock_;
  std::optional<RenderState> saved_;  // what the checkpoint holds, until its frame comes
  JobStats stats_;
};

}  // namespace raykiln
