#include "job/render_job.h"

#include <algorithm>

#include "job/checkpoint.h"
#include "render/render.h"

namespace raykiln {
namespace {

Settings with_sample_cap(Settings settings, const JobOptions& options) {
  if ((settings.time_limit || settings.noise) && !options.caps_samples) settings.spp = most_samples;
  return settings;
}

}  // namespace

RenderJob::RenderJob(const std::string& input, const JobOptions& options, NameRegister& names, Reporter& reporter)
    : options_(options),
      reporter_(reporter),
      sequence_(input, options.load),
      settings_(with_sample_cap(sequence_.settings(), options)),
      plan_(plan_frames(sequence_, options, names)),
      reader_(sequence_),
      stats_{.scene = input, .width = settings_.width, .height = settings_.height, .load_seconds = clock_.seconds()} {
  if (!plan_.frames.empty() && !options.skip_existing) plan_.frames[0].check_destinations();
  if (!plan_.colorbar.empty()) write_colorbar();
}

void RenderJob::write_colorbar() {
  const std::optional<std::string> svg = sequence_.colorbar_svg();
  if (!svg) throw usage_error("--colorbar is the legend of --color-by, and nothing is coloured by a column");
  write_destination(plan_.colorbar, *svg, options_);
}

RenderState RenderJob::blank_state(uint32_t frame, Identity identity) const {
  return {.identity = std::move(identity),
          .shard = plan_.picture_shard,
          .output = settings_.output,
          .goal = goal_of(settings_),
          .frame = frame,
          .film = blank_film(settings_)};
}

std::vector<uint32_t> RenderJob::drop_finished_frames() {
  std::vector<PlannedFrame>& frames = plan_.frames;
  std::vector<uint32_t> finished;
  const std::filesystem::path shared = plan_.shares_checkpoint ? frames[0].checkpoint : "";
  saved_ = read_checkpoint(shared);
  if (saved_) finished = resume_sequence(*saved_, settings_, frames);
  if (options_.skip_existing) std::erase_if(frames, [](const PlannedFrame& frame) { return frame.outputs_exist(); });
  // It is about to be replaced, perhaps before its own frame would show whose it is.
  if (saved_ && !frames.empty() && frames[0].number != saved_->frame)
    check_same_picture(*saved_, shared, blank_state(saved_->frame, reader_.read(saved_->frame).identity));
  return finished;
}

std::shared_ptr<RenderState> RenderJob::starting_state(const PlannedFrame& frame, Identity identity) {
  auto state = std::make_shared<RenderState>(blank_state(frame.number, std::move(identity)));
  if (!plan_.shares_checkpoint) saved_ = read_checkpoint(frame.checkpoint);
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

void RenderJob::render_frame(DevicePool& devices, size_t place, LoadedFrame loaded, RenderState& state,
                             ProgressKeeper& keeper) {
  // A scene can fill most of the memory. A lone device uses it up, and after a failure it is read again.
  std::optional<Scene> scene = std::move(loaded.loaded.scene);
  const auto supply_scene = [&]() -> Scene {
    if (scene) return devices.size() > 1 ? Scene(*scene) : *std::exchange(scene, std::nullopt);
    LoadedFrame again = reader_.read(state.frame);
    if (!describe_difference(state.identity, again.identity).empty())
      throw input_error(stats_.scene, " changed while it was being rendered");
    return std::move(again.loaded.scene);
  };
  const auto show_progress = [&](uint64_t paths, double share) {
    reporter_.progress(stats_.scene, stats_.render.counts.paths + paths,
                       (double(place) + share) / double(plan_.frames.size()));
    return !reporter_.wants_stop();
  };
  const Settings settings = with_sample_cap(loaded.loaded.settings, options_);
  const double seconds_before = state.render_seconds;
  devices.begin_picture(supply_scene, settings, place > 0);
  render(devices, settings,
         {keeper.needs_layers(), show_progress, [&] { return keeper.seconds_until_due(); },
          [&] { keeper.save_what_is_due(); }},
         state);
  stats_.render += devices.end_picture();
  stats_.render_seconds += state.render_seconds - seconds_before;
  stats_.load_seconds += loaded.seconds;
  stats_.add_frame(count_samples(state.film));
}

void RenderJob::render_frames(DevicePool& devices, ProgressKeeper& keeper) {
  const std::vector<PlannedFrame>& frames = plan_.frames;
  reader_.read_ahead(frames[0].number);
  try {
    for (size_t place = 0; place < frames.size() && !keeper.failure(); place++) {
      std::optional<LoadedFrame> loaded = reader_.take(reporter_);
      if (!loaded) break;
      const bool is_last = place + 1 == frames.size();
      if (!is_last) reader_.read_ahead(frames[place + 1].number);
      std::shared_ptr<RenderState> state = starting_state(frames[place], loaded->identity);
      RenderState& rendered = *state;
      keeper.begin(frames[place], std::move(state));
      render_frame(devices, place, std::move(*loaded), rendered, keeper);
      if (!rendered.is_finished) break;
      keeper.finish(is_last);
    }
  } catch (...) {
    reporter_.end_progress();
    if (const auto saved = keeper.save_everything(true); !saved.empty())
      reporter_.error(concat("the finished samples are saved; go on from them with --checkpoint ", saved.string()));
    throw;
  }
  reporter_.end_progress();
  if (const auto saved = keeper.save_everything(false); !saved.empty())
    reporter_.notice(concat("stopped; the same command goes on from ", saved.string()));
}

Failure RenderJob::run(DevicePool& devices) {
  stats_.devices = devices.infos();
  std::vector<uint32_t> finished_frames = drop_finished_frames();
  if (plan_.frames.empty()) {
    reporter_.notice(stats_.scene + ": nothing is left to render");
    return std::nullopt;
  }
  for (const Output& output : plan_.frames[0].outputs) stats_.first_outputs.push_back(output.path);

  ProgressKeeper keeper(options_, plan_, settings_.output, std::move(finished_frames), reporter_);
  reporter_.shelter([&] { render_frames(devices, keeper); });
  stats_.write_seconds = keeper.seconds_writing();
  stats_.total_seconds = clock_.seconds();
  if (!keeper.failure() && !reporter_.wants_stop()) reporter_.finished(stats_);
  return keeper.failure();
}

}  // namespace raykiln
