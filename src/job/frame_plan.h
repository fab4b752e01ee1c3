// Which frames of an input this process renders, and the files that each goes to.
#pragma once

#include "job/job_options.h"
#include "job/outputs.h"
#include "staging/sequence.h"

namespace raykiln {

struct PlannedFrame {
  uint32_t number = 0;
  std::vector<Output> outputs;
  std::filesystem::path checkpoint;  // empty for none

  bool outputs_exist() const;
  void check_destinations() const;
};

struct FramePlan {
  std::vector<PlannedFrame> frames;
  Shard picture_shard;  // a sequence is split by frame instead
  bool shares_checkpoint = false;
  std::filesystem::path colorbar;
};

// Refuses what clashes between the inputs as far as that shows before any is read, and returns the names that are taken
// whatever the inputs hold.
NameRegister check_names(const JobOptions& options);

std::filesystem::path stats_path(const JobOptions& options);

FramePlan plan_frames(const Sequence& sequence, const JobOptions& options, NameRegister& names);

}  // namespace raykiln
