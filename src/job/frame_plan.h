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

  // The files of the outputs, finished and partial.
  std::vector<std::filesystem::path> picture_files() const;
  void check_destinations() const;
};

// A sequence may have millions of frames, so each is worked out when it is asked for. Places count this process's own.
class FramePlan {
 public:
  FramePlan(const Sequence& sequence, const JobOptions& options, NameRegister& names);

  size_t size() const { return size_; }
  std::optional<size_t> place_of(uint32_t number) const;
  PlannedFrame frame(size_t place) const { return frame_of_any_shard(index_of(place)); }

  // Indices count the frames of all shards.
  PlannedFrame frame_of_any_shard(size_t index) const;

  // Enters the frame's names in the register, unless they are there already.
  void claim_names(size_t place);

  Shard picture_shard;  // a sequence is split by frame instead
  bool shares_checkpoint = false;
  std::filesystem::path colorbar, cameras;

 private:
  size_t index_of(size_t place) const { return frame_shard_.index + place * frame_shard_.count; }
  void check_other_shards() const;

  const JobOptions& options_;
  const Sequence& sequence_;
  const std::vector<uint32_t>& numbers_;
  NameRegister& names_;
  Placeholders values_;
  Shard frame_shard_;
  size_t size_ = 0;
  std::vector<bool> is_claimed_;
};

// Refuses what clashes between the inputs as far as that shows before any is read, and returns the names that are taken
// whatever the inputs hold.
NameRegister check_names(const JobOptions& options);

std::filesystem::path stats_path(const JobOptions& options);

}  // namespace raykiln
