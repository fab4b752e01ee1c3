#include "cli/render_job.h"

#include <algorithm>

#include "cli/checkpoint.h"
#include "core/os/signals.h"
#include "render/render.h"

namespace raykiln {
namespace {

// With --time-limit or --noise, only a --spp flag caps the samples.
Settings with_sample_cap(Settings settings, const std::vector<SettingFlag>& flags) {
  const auto is_spp = [](const SettingFlag& flag) { return flag.definition->name == "spp"; };
  if ((settings.time_limit || settings.noise) && std::none_of(flags.begin(), flags.end(), is_spp))
    settings.spp = most_samples;
  return settings;
}

}  // namespace

RenderJob::RenderJob(const std::string& input, const Arguments& arguments, NameRegister& names, Console& console)
    : arguments_(arguments),
      console_(console),
      sequence_(input, arguments.load),
      settings_(with_sample_cap(sequence_.settings(), arguments.load.flags)),
      plan_(plan_frames(sequence_, arguments, names)),
      reader_(sequence_),
      stats_{.scene = input, .width = settings_.width, .height = settings_.height, .load_seconds = clock_.seconds()} {
  if (!plan_.frames.empty() && !arguments.skip_existing) plan_.frames[0].check_destinations();
  if (!plan_.colorbar.empty()) write_colorbar();
}

void RenderJob::write_colorbar() {
  const std::optional<std::string> svg = sequence_.colorbar_svg();
  if (!svg) throw usage_error("--colorbar is the legend of --color-by, and nothing is coloured by a column");
  write_destination(plan_.colorbar, *svg);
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
  if (arguments_.skip_existing) std::erase_if(frames, [](const PlannedFrame& frame) { return frame.outputs_exist(); });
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
    console_.notice(concat("resuming from ", frame.checkpoint.string(),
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
    console_.progress(stats_.scene, stats_.render.counts.paths + paths,
                      (double(place) + share) / double(plan_.frames.size()));
    return !stop_is_requested();
  };
  const Settings settings = with_sample_cap(loaded.loaded.settings, arguments_.load.flags);
  const double seconds_before = state.render_seconds;
  devices.begin_picture(supply_scene, settings, place > 0);
  render(devices, settings,
         {keeper.needs_guides(), show_progress, [&] { return keeper.seconds_until_due(); },
          [&] { keeper.save_what_is_due(); }},
         state);
  stats_.render += devices.end_picture();
  stats_.render_seconds += state.render_seconds - seconds_before;
  stats_.load_seconds += loaded.seconds;
  stats_.add_frame(count_samples(state.film));
}

ExitCode RenderJob::run(DevicePool& devices) {
  std::vector<uint32_t> finished_frames = drop_finished_frames();
  const std::vector<PlannedFrame>& frames = plan_.frames;
  if (frames.empty()) {
    console_.notice(stats_.scene + ": nothing is left to render");
    return ExitCode::done;
  }

  ProgressKeeper keeper(arguments_, plan_, settings_.output, std::move(finished_frames), console_);
  const DeferredStop deferred;
  reader_.read_ahead(frames[0].number);
  try {
    for (size_t place = 0; place < frames.size() && keeper.failure() == ExitCode::done; place++) {
      std::optional<LoadedFrame> loaded = reader_.take();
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
    console_.end_progress();
    if (const auto saved = keeper.save_everything(true); !saved.empty())
      console_.error(concat("the finished samples are saved; go on from them with --checkpoint ", saved.string()));
    throw;
  }
  console_.end_progress();
  if (const auto saved = keeper.save_everything(false); !saved.empty())
    console_.notice(concat("stopped; the same command goes on from ", saved.string()));
  stop_if_requested();

  stats_.write_seconds = keeper.seconds_writing();
  stats_.total_seconds = clock_.seconds();
  if (keeper.failure() == ExitCode::done) summarize(devices);
  return keeper.failure();
}

void RenderJob::summarize(const DevicePool& devices) const {
  const PathCounts& counts = stats_.render.counts;
  if (counts.rejected_samples > 0)
    console_.notice(concat(counts.rejected_samples, " samples were not finite, and were dropped"));
  const std::vector<Output>& outputs = plan_.frames[0].outputs;
  std::string line =
      concat(outputs[0].path.string(), outputs.size() * stats_.frames > 1 ? " and more" : "", ": ",
             stats_.frames > 1 ? concat(stats_.frames, " frames of ") : "", stats_.width, "x", stats_.height, " at ",
             stats_.samples.fewest < stats_.samples.most ? "about " : "", stats_.mean_spp(), " spp");
  std::string names;
  for (const DeviceInfo& device : devices.infos())
    if (stats_.render.paths_by_device.contains(device.index)) names += (names.empty() ? "" : " and ") + device.name;
  if (counts.paths > 0)
    line += concat(" in ", format_duration(stats_.render_seconds), ", ",
                   format_rate(double(counts.paths) / stats_.render_seconds), " on ", names);
  console_.notice(line);
}

}  // namespace raykiln
