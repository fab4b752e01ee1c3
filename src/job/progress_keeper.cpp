#include "job/progress_keeper.h"

#include <algorithm>

#include "core/os/files.h"
#include "film/film_file.h"
#include "job/rescue.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

std::string how_to_resume(const fs::path& path) {
  return concat("the finished samples are saved; go on from them with --checkpoint ", path.string());
}

}  // namespace

ProgressKeeper::ProgressKeeper(const JobOptions& options, const FramePlan& plan, const Settings& settings,
                               FinishedFrames finished_frames, Reporter& reporter)
    : options_(options),
      reporter_(reporter),
      shares_checkpoint_(plan.shares_checkpoint),
      writer_(plan.frame(0).outputs, settings.output, options, reporter, settings.sequence.fps),
      finished_frames_(std::move(finished_frames)) {}

// A checkpoint that outlives its frame gets layers, so that `merge` can denoise it. One shard's are enough.
bool ProgressKeeper::needs_layers() const {
  return state_->shard.index == 0 && (writer_.needs_layers() || (!frame_.checkpoint.empty() && !shares_checkpoint_));
}

void ProgressKeeper::begin(const PlannedFrame& frame, std::shared_ptr<RenderState> state) {
  frame_ = frame;
  state_ = std::move(state);
  finished_frames_.erase(frame.number);
  since_preview_ = {};
}

double ProgressKeeper::seconds_until_due() const {
  const double checkpoint =
      frame_.checkpoint.empty() ? infinity : options_.checkpoint_seconds - since_checkpoint_.seconds();
  // Where saving takes longer than its interval, rendering still gets half the time.
  return std::max(std::min(checkpoint, options_.preview_seconds - since_preview_.seconds()), last_saving_seconds_);
}

Failure ProgressKeeper::save_checkpoint() {
  await_picture();
  const Stopwatch writing;
  if (shares_checkpoint_) state_->finished_frames = finished_frames_;
  const Failure failure =
      attempt(reporter_, [&] { write_file_atomically(frame_.checkpoint, encode_film_file(*state_)); });
  since_checkpoint_ = {};
  seconds_writing_ += writing.seconds();
  return failure;
}

void ProgressKeeper::save_what_is_due() {
  // Rounds end about when they are asked to, and a little early is no reason for another.
  constexpr double nearly = 0.9;
  const Stopwatch saving;
  if (!frame_.checkpoint.empty() && since_checkpoint_.seconds() >= nearly * options_.checkpoint_seconds)
    save_checkpoint();
  if (since_preview_.seconds() >= nearly * options_.preview_seconds) {
    writer_.write(*state_, frame_.outputs, {frame_.checkpoint});
    since_preview_ = {};
  }
  last_saving_seconds_ = saving.seconds();
}

void ProgressKeeper::finish() {
  await_picture();
  bool is_in_checkpoint = false;
  if (shares_checkpoint_) {
    if (since_checkpoint_.seconds() >= options_.checkpoint_seconds) save_checkpoint();
  } else if (!frame_.checkpoint.empty()) {
    const Failure failure = save_checkpoint();
    keep_first(failure_, failure);
    is_in_checkpoint = !failure;
  }
  // A shared checkpoint is saved again at the end, for the list of the frames that are finished.
  std::shared_ptr<const RenderState> state = shares_checkpoint_ ? state_ : std::exchange(state_, nullptr);
  writing_ =
      std::async(std::launch::async, [this, frame = frame_, state = std::move(state), is_in_checkpoint]() mutable {
        const Stopwatch writing;
        const auto finished = std::move(state);  // so that it is freed at once, and not with the future
        const Failure failure = write_picture(*finished, frame, is_in_checkpoint);
        return Written{frame.number, fingerprint(finished->identity), failure, writing.seconds()};
      });
}

Failure ProgressKeeper::write_picture(const RenderState& state, const PlannedFrame& frame,
                                      bool is_in_checkpoint) const {
  const Failure failure = writer_.write(state, frame.outputs, {frame.checkpoint});
  const bool checkpoint_failed = !shares_checkpoint_ && !frame.checkpoint.empty() && !is_in_checkpoint;
  if (failure && is_in_checkpoint)
    tell_where_saved(state, frame.checkpoint);
  else if (failure || checkpoint_failed)
    rescue(state, frame);
  return failure;
}

void ProgressKeeper::close(Ending ending) {
  await_picture();
  if (state_) save_unfinished(ending);
  keep_first(failure_, writer_.close_movies(ending == Ending::done && !failure_));
}

void ProgressKeeper::save_unfinished(Ending ending) {
  const bool has_unwritten_samples = !state_->is_finished && state_->film.has_samples();
  if (frame_.checkpoint.empty()) {
    if (has_unwritten_samples && ending == Ending::failed) rescue(*state_, frame_);
  } else if (state_->film.has_samples() || !finished_frames_.empty()) {
    const Failure failure = save_checkpoint();
    keep_first(failure_, failure);
    if (failure && has_unwritten_samples) rescue(*state_, frame_);
    if (!failure && ending == Ending::stopped)
      reporter_.notice(concat("stopped; the same command goes on from ", frame_.checkpoint.string()));
    if (!failure && ending == Ending::failed) reporter_.error(how_to_resume(frame_.checkpoint));
  }
  if (has_unwritten_samples) writer_.write(*state_, frame_.outputs, {frame_.checkpoint});
}

void ProgressKeeper::rescue(const RenderState& state, const PlannedFrame& frame) const {
  attempt(reporter_, [&] {
    const fs::path path = rescue_samples(state, frame.outputs[0].path);
    if (path.empty()) throw output_error("no other folder could take the samples either");
    tell_where_saved(state, path);
  });
}

void ProgressKeeper::tell_where_saved(const RenderState& state, const fs::path& path) const {
  const std::string name = path.string();
  if (!state.is_finished)
    reporter_.error(how_to_resume(path));
  else if (state.shard.count > 1)
    reporter_.error(concat("the samples are saved in ", name, "; give that to \"raykiln merge\" with the other parts"));
  else
    reporter_.error(concat("the samples are saved; make the picture with \"raykiln merge ", name, " -o FILE\""));
}

void ProgressKeeper::await_picture() {
  if (!writing_.valid()) return;
  const Written written = writing_.get();
  if (!written.failure && shares_checkpoint_) finished_frames_[written.frame] = written.fingerprint;
  keep_first(failure_, written.failure);
  seconds_writing_ += written.seconds;
}

}  // namespace raykiln
