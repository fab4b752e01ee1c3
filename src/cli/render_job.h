// Renders one input. While the devices work on a frame, the next is read and the last is written.
#pragma once

#include "cli/frame_plan.h"
#include "cli/frame_reader.h"
#include "cli/progress_keeper.h"
#include "cli/stats.h"
#include "render/device_pool.h"

namespace raykiln {

class RenderJob {
 public:
  RenderJob(const std::string& input, const Arguments& arguments, NameRegister& names, Console& console);

  // A failure to write is reported here, and its code returned. Any other is thrown once the work has been saved.
  ExitCode run(DevicePool& devices);

  const JobStats& stats() const { return stats_; }

 private:
  void write_colorbar();
  RenderState blank_state(uint32_t frame, Identity identity) const;
  std::vector<uint32_t> drop_finished_frames();
  std::shared_ptr<RenderState> starting_state(const PlannedFrame& frame, Identity identity);
  void render_frame(DevicePool& devices, size_t place, LoadedFrame loaded, RenderState& state, ProgressKeeper& keeper);
  void summarize(const DevicePool& devices) const;

  Stopwatch clock_;
  const Arguments& arguments_;
  Console& console_;
  Sequence sequence_;
  Settings settings_;
  FramePlan plan_;
  FrameReader reader_;
  std::optional<RenderState> saved_;  // of a checkpoint that the frames share, until its frame comes
  JobStats stats_;
};

}  // namespace raykiln
