#include "cli/progress_keeper.h"

#include <algorithm>

#include "cli/commands.h"
#include "core/files.h"
#include "film/film_file.h"

namespace raykiln {

namespace fs = std::filesystem;

ProgressKeeper::ProgressKeeper(const Arguments& arguments, const FramePlan& plan, const OutputSettings& output,
                               std::vector<uint32_t> finished_frames, Console& console)
    : arguments_(arguments),
      console_(console),
      shares_checkpoint_(plan.shares_checkpoint),
      writer_(plan.frames.at(0).outputs, output, console),
      finished_frames_(std::move(finished_frames)) {}

// A checkpoint that outlives its frame has them, so that `merge` can denoise it. One shard's are enough.
bool ProgressKeeper::needs_guides() const {
  return state_->shard.index == 0 && (writer_.needs_guides() || (!frame_->checkpoint.empty() && !shares_checkpoint_));
}

void ProgressKeeper::begin(const PlannedFrame& frame, std::shared_ptr<RenderState> state) {
  if (frame_ != nullptr) finished_frames_.push_back(frame_->number);
  frame_ = &frame;
  state_ = std::move(state);
  since_preview_ = {};
}

double ProgressKeeper::seconds_until_due() const {
  const double checkpoint =
      frame_->checkpoint.empty() ? infinity : arguments_.checkpoint_seconds - since_checkpoint_.seconds();
  return std::min(checkpoint, arguments_.preview_seconds - since_preview_.seconds());
}

ExitCode ProgressKeeper::save_checkpoint(const fs::path& path) {
  // A frame counts as finished only once its files are there.
  if (settle() != ExitCode::done && !finished_frames_.empty()) finished_frames_.pop_back();
  const Stopwatch writing;
  if (shares_checkpoint_) state_->finished_frames = finished_frames_;
  const ExitCode code = reporting_failure(console_, [&] {
    write_file_atomically(path, encode_film_file(*state_));
    return ExitCode::done;
  });
  since_checkpoint_ = {};
  seconds_writing_ += writing.seconds();
  return code;
}

void ProgressKeeper::save_what_is_due() {
  // Rounds end about when they are asked to, and a little early is no reason for another.
  constexpr double nearly = 0.9;
  if (!frame_->checkpoint.empty() && since_checkpoint_.seconds() >= nearly * arguments_.checkpoint_seconds)
    save_checkpoint(frame_->checkpoint);
  if (since_preview_.seconds() >= nearly * arguments_.preview_seconds) {
    writer_.write(state_, frame_->outputs, {});
    since_preview_ = {};
  }
}

void ProgressKeeper::finish(bool is_last) {
  settle();
  const bool is_due = is_last || !shares_checkpoint_ || since_checkpoint_.seconds() >= arguments_.checkpoint_seconds;
  if (!frame_->checkpoint.empty() && is_due) note(save_checkpoint(frame_->checkpoint));
  // A signal between two frames saves the last again, for the list of those that are finished.
  std::shared_ptr<const RenderState> state = is_due ? std::exchange(state_, nullptr) : state_;
  writing_ = std::async(std::launch::async, [this, frame = frame_, state = std::move(state)]() mutable {
    const Stopwatch writing;
    const ExitCode code = writer_.write(std::move(state), frame->outputs, {frame->checkpoint});
    return std::pair(code, writing.seconds());
  });
}

fs::path ProgressKeeper::save_everything(bool at_any_cost) {
  settle();
  if (!state_ || (state_->film.sums.empty() && finished_frames_.empty())) return {};
  fs::path path = frame_->checkpoint;
  const fs::path& first = frame_->outputs[0].path;
  if (path.empty() && at_any_cost && !state_->film.sums.empty())
    path = partial_path(fs::path(first == standard_output ? "raykiln" : first).replace_extension(film_file_extension));
  if (!path.empty() && save_checkpoint(path) != ExitCode::done) path.clear();
  if (!state_->is_finished && !state_->film.sums.empty()) writer_.write(state_, frame_->outputs, {});
  return path;
}

ExitCode ProgressKeeper::settle() {
  if (writing_.valid()) {
    const auto [code, seconds] = writing_.get();
    note(code);
    seconds_writing_ += seconds;
  }
  return failure_;
}

void ProgressKeeper::note(ExitCode code) {
  if (failure_ == ExitCode::done) failure_ = code;
}

}  // namespace raykiln
