#include "job/render_job.h"

#include <algorithm>

#include "core/os/files.h"
#include "film/webp_writer.h"
#include "formats/json/camera_writer.h"
#include "job/checkpoint.h"
#include "render/render.h"

namespace raykiln {

namespace {

// These flags only affect pictures for screens. An .rkfilm passes them on to `merge`, so they are not idle there.
void warn_of_idle_flags(const LoadOptions& options, const std::vector<Output>& outputs) {
  if (std::ranges::any_of(outputs, [](const Output& output) { return output.is_for_screens() || !output.format; }))
    return;
  for (const SettingFlag& flag : options.flags)
    if (const std::string_view name = flag.definition->name;
        name == "exposure" || name == "tonemap" || name == "annotate")
      options.warn(concat("--", name, " does nothing, since ", outputs[0].path.string(), " holds linear radiance"));
}

}  // namespace

RenderJob::RenderJob(OpenedInput input, const JobOptions& options, NameRegister& names, InputGuard& inputs,
                     Reporter& reporter)
    : clock_(input.clock),
      options_(options),
      inputs_(inputs),
      reporter_(reporter),
      owned_sequence_(std::move(input.sequence)),
      sequence_(*owned_sequence_),
      settings_(sequence_.settings()),
      plan_(sequence_, options, names),
      queue_(plan_, settings_, options.skip_existing),
      reader_(sequence_),
      blank_watch_(input.name, reporter),
      stats_{.scene = input.name, .width = settings_.width, .height = settings_.height, .load_seconds = input.seconds} {
  inputs.add(sequence_.files());
  inputs.add_photographs(sequence_.photographs());
  // A mistake should show now rather than hours later. Frames beyond these are checked as they come.
  constexpr size_t most_checked_ahead = 10'000;
  for (size_t place = 0; place < std::min(plan_.size(), most_checked_ahead); place++)
    options.skip_existing ? plan_.claim_names(place) : check_files(place);
  if (plan_.size() > 0 && !options.skip_existing) plan_.frame(0).check_destinations();
  if (plan_.size() > 0 && std::ranges::count(plan_.frame(0).outputs, ImageFormat::webp, &Output::format) > 0 &&
      std::max(settings_.width, settings_.height) > longest_webp_side)
    throw usage_error("a WebP picture has at most ", longest_webp_side, " pixels to a side");
  if (!plan_.cameras.empty()) check_not_read(plan_.cameras), check_destination(plan_.cameras);
  if (plan_.size() > 0) warn_of_idle_flags(options.load, plan_.frame(0).outputs);
}

void RenderJob::check_not_read(const std::filesystem::path& output) {
  inputs_.check(output, stats_.scene, [&] { return reader_.all_files(); });
}

void RenderJob::check_files(size_t place) {
  plan_.claim_names(place);
  const PlannedFrame frame = plan_.frame(place);
  // Whatever is not a checkpoint is refused as one, so the costly search is not needed for that.
  inputs_.check_known(frame.checkpoint);
  for (const auto& file : frame.picture_files())
    if (file != frame.checkpoint) check_not_read(file);
  for (const Output& output : frame.outputs) check_default_name(output);
}

void RenderJob::write_colorbar() {
  if (plan_.colorbar.empty()) return;
  const std::optional<std::string> svg = sequence_.colorbar_svg();
  if (!svg)
    throw usage_error(
        "--colorbar is the legend of --color-by or --colormap, and nothing is coloured by a column or a value");
  check_not_read(plan_.colorbar);
  write_destination(plan_.colorbar, *svg, options_);
}

void RenderJob::write_cameras() {
  std::vector<SavedView> views;
  bool skips_pictures = false;
  const std::filesystem::path folder = std::filesystem::absolute(plan_.cameras).parent_path();
  for (size_t i = 0; i < sequence_.frames().size(); i++) {
    const std::vector<Output> outputs = plan_.frame_of_any_shard(i).outputs;
    const auto picture = std::ranges::find_if(
        outputs, [](const Output& output) { return output.is_for_screens() && output.is_file_of_frame(); });
    const std::filesystem::path path = (picture != outputs.end() ? *picture : outputs[0]).path;
    // A photograph that is skipped must not be listed as ours.
    if (!sequence_.photographs().empty()) inputs_.check_known(path);
    skips_pictures = skips_pictures || (options_.skip_existing && file_id(path));
    views.push_back({reader_.camera(sequence_.frames()[i]),
                     std::filesystem::absolute(path).lexically_normal().lexically_relative(folder.lexically_normal())});
  }
  if (skips_pictures && !file_id(plan_.cameras))
    reporter_.notice(plan_.cameras.string() +
                     " holds for the pictures that exist only if they were taken with these same options");
  JoinedCameras cameras{camera_file_text(views, settings_.width, settings_.height)};
  const std::optional<FrameRange>& range = settings_.sequence.frames;
  const bool is_a_part = range && (range->first != 0 || range->last || range->step > 1);
  // The pictures that this run leaves alone keep their cameras.
  if (std::error_code absent;
      (is_a_part || options_.skip_existing) && std::filesystem::is_regular_file(plan_.cameras, absent))
    cameras = join_camera_files(plan_.cameras, cameras.text);
  if (options_.skip_existing && cameras.changes_a_camera)
    throw usage_error(plan_.cameras.string(),
                      " has other cameras, which the pictures that exist were taken with; leave out --skip-existing, "
                      "or write to another folder");
  write_destination(plan_.cameras, cameras.text, options_);
}

RenderState RenderJob::blank_state(uint32_t frame, Identity identity) const {
  return {.identity = std::move(identity),
          .shard = plan_.picture_shard,
          .output = settings_.output,
          .goal = goal_of(settings_),
          .frame = frame,
          .film = blank_film(settings_)};
}

void RenderJob::open_checkpoint(const std::filesystem::path& path) {
  if (path.empty()) return;
  checkpoint_lock_.emplace(path);
  saved_ = read_checkpoint(path);
}

// Put off until it is needed, since a job that has nothing left to render should not have to start a device.
void RenderJob::choose_lighting(DevicePool& devices) {
  for (const std::string& shown : sequence_.take_grid_choices()) reporter_.notice(stats_.scene + ": " + shown);
  const std::string choice =
      sequence_.choose_lighting([&](const Shot& shot) { return render_probe(devices, shot, stats_.render); });
  if (!choice.empty()) reporter_.notice(stats_.scene + ": " + choice);
  settings_.output = sequence_.settings().output;
}

FinishedFrames RenderJob::resume_sequence(DevicePool& devices) {
  if (plan_.shares_checkpoint) open_checkpoint(plan_.frame(0).checkpoint);
  if (!saved_) return {};
  choose_lighting(devices);
  FinishedFrames finished = queue_.resume(*saved_);
  if (!options_.skip_existing && std::ranges::any_of(finished, [](const auto& frame) { return !frame.second; }))
    reporter_.notice(
        "this checkpoint does not record what its finished frames showed, so they are rendered again; "
        "--skip-existing keeps them");
  return finished;
}

std::shared_ptr<RenderState> RenderJob::starting_state(const PlannedFrame& frame, Identity identity) {
  auto state = std::make_shared<RenderState>(blank_state(frame.number, std::move(identity)));
  if (!plan_.shares_checkpoint) open_checkpoint(frame.checkpoint);
  if (saved_ && (!plan_.shares_checkpoint || saved_->frame == frame.number)) {
    check_same_picture(*saved_, frame.checkpoint, *state);
    resume_picture(std::move(*saved_), *state);
    saved_.reset();
    reporter_.notice(concat("resuming from ", frame.checkpoint.string(),
                            sequence_.is_sequence() ? concat(" in frame ", frame.number) : "", " at ",
                            std::llround(count_samples(state->film).mean), " spp"));
  }
  frame.check_destinations();
  return state;
}

std::optional<QueuedFrame> RenderJob::next_frame() {
  return queue_.next([&] { return !reporter_.wants_stop(); });
}

void RenderJob::render_frame(DevicePool& devices, const PlannedFrame& frame, size_t frames_left, LoadedFrame loaded,
                             RenderState& state, ProgressKeeper& keeper) {
  loaded.shot.settings.skips_guides = keeper.needs_layers() && !keeper.needs_guides();
  const Settings settings = loaded.shot.settings;
  blank_watch_.note_shot(loaded.shot);
  const auto reload = [&] {
    LoadedFrame again = reader_.read(state.frame);
    if (!describe_difference(state.identity, again.identity).empty())
      throw input_error(stats_.scene, " changed while it was being rendered");
    return again.shot.world;
  };
  const auto show_progress = [&](uint64_t paths, double share) {
    reporter_.progress(stats_.scene, stats_.render.counts.paths + paths,
                       (stats_.frames + share) / double(stats_.frames + frames_left));
    return !reporter_.wants_stop();
  };
  const double seconds_before = state.render_seconds;
  devices.begin_picture(std::move(loaded.shot), reload, stats_.frames > 0);
  render(devices, settings,
         {keeper.needs_layers(), show_progress, [&] { return keeper.seconds_until_due(); },
          [&] { keeper.save_what_is_due(); }},
         state);
  if (state.is_finished) blank_watch_.check(state, frame.outputs, devices);
  stats_.render += devices.end_picture();
  stats_.render_seconds += state.render_seconds - seconds_before;
  stats_.load_seconds += loaded.seconds;
  if (stats_.frames == 0)
    for (const Output& output : frame.outputs) stats_.first_outputs.push_back(output.path);
  stats_.add_frame(count_samples(state.film));
}

void RenderJob::render_frames(DevicePool& devices, QueuedFrame first, ProgressKeeper& keeper) {
  for (std::optional<QueuedFrame> next = std::move(first); next && !keeper.failure();) {
    std::optional<LoadedFrame> loaded = reader_.take(reporter_);
    if (!loaded) return;
    const QueuedFrame frame = *std::move(next);
    const size_t frames_left = plan_.size() - queue_.passed() + 1;
    const bool is_done = frame.finished_as == fingerprint(loaded->identity);
    if (!is_done) check_files(frame.place);
    next = next_frame();
    if (next) reader_.read_ahead(next->planned.number);
    if (is_done) continue;

    std::shared_ptr<RenderState> state = starting_state(frame.planned, loaded->identity);
    RenderState& rendered = *state;
    rendered.overlay = loaded->shot.overlay;
    rendered.pose = pose_of(loaded->shot.view.camera, settings_.width, settings_.height);
    keeper.begin(frame.planned, std::move(state));
    render_frame(devices, frame.planned, frames_left, std::move(*loaded), rendered, keeper);
    if (!rendered.is_finished) return;
    keeper.finish();
  }
}

Failure RenderJob::run(DevicePool& devices) {
  using enum ProgressKeeper::Ending;
  Failure failure;
  FinishedFrames finished_frames = resume_sequence(devices);
  if (!plan_.cameras.empty()) choose_lighting(devices), write_cameras();
  if (std::optional<QueuedFrame> first = next_frame()) {
    choose_lighting(devices);
    reader_.read_ahead(first->planned.number);
    // The checkpoint is about to be replaced, perhaps before its own frame would show whose it is.
    if (saved_ && first->planned.number != saved_->frame)
      check_same_picture(*saved_, first->planned.checkpoint,
                         blank_state(saved_->frame, reader_.read(saved_->frame).identity));
    ProgressKeeper keeper(options_, plan_, settings_, std::move(finished_frames), reporter_);
    reporter_.shelter([&] {
      try {
        render_frames(devices, *std::move(first), keeper);
      } catch (...) {
        reporter_.end_progress();
        keeper.close(failed);
        throw;
      }
      reporter_.end_progress();
      keeper.close(reporter_.wants_stop() ? stopped : done);
    });
    stats_.write_seconds = keeper.seconds_writing();
    failure = keeper.failure();
  }
  devices.release();
  stats_.devices = devices.infos();
  stats_.total_seconds = clock_.seconds();
  if (failure || reporter_.wants_stop()) return failure;
  if (stats_.frames == 0)
    reporter_.notice(stats_.scene + ": nothing is left to render");
  else
    reporter_.finished(stats_);
  return blank_watch_.failure();
}

}  // namespace raykiln
