// Renders one input. While the devices work on a frame, the next is read and the last is written.
#pragma once

#include "job/frame_plan.h"
#include "job/frame_reader.h"
#include "job/progress_keeper.h"
#include "job/stats.h"
#include "render/device_pool.h"

namespace raykiln {

class RenderJob {
 public:
  RenderJob(const std::string& input, const JobOptions& options, NameRegister& names, Reporter& reporter);

  // A failure to write is reported here, and returned. Any other is thrown once the work has been saved.
  Failure run(DevicePool& devices);

  const JobStats& stats() const { return stats_; }

 private:
  void write_colorbar();
  RenderState blank_state(uint32_t frame, Identity identity) const;
  std::vector<uint32_t> drop_finished_frames();
  std::shared_ptr<RenderState> starting_state(const PlannedFrame& frame, Identity identity);
  void render_frame(DevicePool& devices, size_t place, LoadedFrame loaded, RenderState& state, ProgressKeeper& keeper);
  void render_frames(DevicePool& devices, ProgressKeeper& keeper);

  Stopwatch clock_;
  const JobOptions& options_;
  Reporter& reporter_;
  Sequence sequence_;
  Settings settings_;
  FramePlan plan_;
  FrameReader reader_;
  std::optional<RenderState> saved_;  // of a checkpoint that the frames share, until its frame comes
  JobStats stats_;
};

}  // namespace raykiln
