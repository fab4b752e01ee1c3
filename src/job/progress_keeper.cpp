#include "job/progress_keeper.h"

#include <algorithm>

#include "core/os/files.h"
#include "film/film_file.h"

namespace raykiln {

namespace fs = std::filesystem;

ProgressKeeper::ProgressKeeper(const JobOptions& options, const FramePlan& plan, const OutputSettings& output,
                               std::vector<uint32_t> finished_frames, Reporter& reporter)
    : options_(options),
      reporter_(reporter),
      shares_checkpoint_(plan.shares_checkpoint),
      writer_(plan.frames.at(0).outputs, output, options, reporter),
      finished_frames_(std::move(finished_frames)) {}

// A checkpoint that outlives its frame has them, so that `merge` can denoise it. One shard's are enough.
bool ProgressKeeper::needs_layers() const {
  return state_->shard.index == 0 && (writer_.needs_layers() || (!frame_->checkpoint.empty() && !shares_checkpoint_));
}

void ProgressKeeper::begin(const PlannedFrame& frame, std::shared_ptr<RenderState> state) {
  frame_ = &frame;
  state_ = std::move(state);
  since_preview_ = {};
}

double ProgressKeeper::seconds_until_due() const {
  const double checkpoint =
      frame_->checkpoint.empty() ? infinity : options_.checkpoint_seconds - since_checkpoint_.seconds();
  // Where saving takes longer than its interval, rendering still gets half the time.
  return std::max(std::min(checkpoint, options_.preview_seconds - since_preview_.seconds()), last_saving_seconds_);
}

Failure ProgressKeeper::save_checkpoint(const fs::path& path) {
  settle();
  const Stopwatch writing;
  if (shares_checkpoint_ || frame_->checkpoint.empty()) state_->finished_frames = finished_frames_;
  const Failure failure = attempt(reporter_, [&] { write_file_atomically(path, encode_film_file(*state_)); });
  since_checkpoint_ = {};
  seconds_writing_ += writing.seconds();
  return failure;
}

void ProgressKeeper::save_what_is_due() {
  // Rounds end about when they are asked to, and a little early is no reason for another.
  constexpr double nearly = 0.9;
  const Stopwatch saving;
  if (!frame_->checkpoint.empty() && since_checkpoint_.seconds() >= nearly * options_.checkpoint_seconds)
    save_checkpoint(frame_->checkpoint);
  if (since_preview_.seconds() >= nearly * options_.preview_seconds) {
    writer_.write(state_, frame_->outputs, {});
    since_preview_ = {};
  }
  last_saving_seconds_ = saving.seconds();
}

void ProgressKeeper::finish(bool is_last) {
  settle();
  const bool outlives_frame = shares_checkpoint_ && !is_last;
  if (outlives_frame && since_checkpoint_.seconds() >= options_.checkpoint_seconds) save_checkpoint(frame_->checkpoint);
  if (!outlives_frame && !frame_->checkpoint.empty()) keep_first(failure_, save_checkpoint(frame_->checkpoint));
  // A stop between two frames saves the last again, for the list of those that are finished.
  std::shared_ptr<const RenderState> state = outlives_frame ? state_ : std::exchange(state_, nullptr);
  writing_ = std::async(std::launch::async, [this, frame = frame_, state = std::move(state)]() mutable {
    const Stopwatch writing;
    const Failure failure = writer_.write(std::move(state), frame->outputs, {frame->checkpoint});
    return Written{frame->number, failure, writing.seconds()};
  });
}

fs::path ProgressKeeper::save_everything(bool at_any_cost) {
  settle();
  if (!state_ || (!state_->film.has_samples() && finished_frames_.empty())) return {};
  fs::path path = frame_->checkpoint;
  const fs::path& first = frame_->outputs[0].path;
  if (path.empty() && at_any_cost && state_->film.has_samples())
    path = partial_path(fs::path(first == stream_name ? "raykiln" : first).replace_extension(film_file_extension));
  if (!path.empty() && save_checkpoint(path)) path.clear();
  if (!state_->is_finished && state_->film.has_samples()) writer_.write(state_, frame_->outputs, {});
  return path;
}

Failure ProgressKeeper::settle() {
  if (writing_.valid()) {
    const auto [frame, failure, seconds] = writing_.get();
    if (!failure) finished_frames_.push_back(frame);
    keep_first(failure_, failure);
    seconds_writing_ += seconds;
  }
  return failure_;
}

}  // namespace raykiln
