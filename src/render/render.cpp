#include "render/render.h"

namespace raykiln {
namespace {

// A cautious guess at what it takes to bring a film to the host and add it.
double gathering_seconds(const Film& film) { return double(film.sum_count()) * sizeof(uint64_t) / 2e9; }

// A failure costs the round that it happens in. So rounds start short, and grow with what there is to lose.
double round_seconds(double seconds_so_far, const Film& film) {
  return std::max(std::clamp(3 * seconds_so_far, 0.1, 10.0), 100 * gathering_seconds(film));
}

std::optional<NoiseJudge> noise_judge(const Settings& settings, const RenderState& state) {
  if (!settings.noise) return std::nullopt;
  // A tenth of white as it is shown: the error that matters in darker pixels is the absolute one.
  return NoiseJudge(state.film.tiling(), *settings.noise, 0.1 / std::exp2(state.output.exposure));
}

class Rendering {
 public:
  Rendering(DevicePool& devices, const Settings& settings, const RenderControl& control, RenderState& state)
      : devices_(devices),
        settings_(settings),
        control_(control),
        state_(state),
        judge_(noise_judge(settings, state)),
        seconds_before_(state.render_seconds) {}

  // Both return false when they were stopped.
  bool add_samples() {
    const SamplingGoal goal(state_.film.tiling(), state_.shard, settings_.spp, judge_);
    while (std::optional<Task> task = goal.next_task(state_.film, state_.noise)) {
      if (task->first_sample > 0 && is_out_of_time()) break;
      if (!is_wanted_) return false;
      if (paths_ > 0) control_.paused();
      paths_to_goal_ = task->paths_to_goal;
      if (!devices_.await_a_device([&] { return report(0, 0); })) return false;
      run_round(std::move(*task));
    }
    return true;
  }

  bool add_layers() {
    const Poll poll = [&] { return report(0, 0); };
    while (control_.wants_layers && state_.layers.empty()) {
      if (!is_wanted_ || !devices_.await_a_device(poll)) return false;
      state_.layers = devices_.render_layers(poll);
    }
    return true;
  }

 private:
  double seconds_so_far() const { return state_.render_seconds - seconds_before_; }
  double seconds_left() const { return settings_.time_limit.value_or(infinity) - state_.render_seconds; }
  bool is_out_of_time() const {
    return settings_.time_limit && seconds_left() < *settings_.time_limit / 100 + 1.5 * gathering_seconds(state_.film);
  }

  bool report(uint64_t round_paths, double seconds_in_round) {
    const double of_paths = double(paths_ + round_paths) / std::max(double(paths_) + paths_to_goal_, 1.0);
    const double of_time = (seconds_so_far() + seconds_in_round) / std::max(seconds_so_far() + seconds_left(), 1e-9);
    is_wanted_ &= control_.progress(paths_ + round_paths, std::min(std::max(of_paths, of_time), 1.0));
    return is_wanted_;
  }

  void run_round(Task task) {
    const double pause = std::min(round_seconds(seconds_so_far(), state_.film), control_.seconds_to_pause());
    // Neighbours need the same bricks.
    if (devices_.streams()) bring_tiles_together(state_.film.tiling(), task.tiles);
    Round round(std::move(task), {pause, seconds_left() - gathering_seconds(state_.film)});
    devices_.run(round, state_.film, [&] { return report(round.paths_done(), round.seconds()); });
    if (judge_) judge_->judge(state_.film, state_.noise);
    paths_ += round.paths_done();
    paths_to_goal_ -= double(round.paths_done());
    state_.render_seconds += round.seconds();
  }

  DevicePool& devices_;
  const Settings& settings_;
  const RenderControl& control_;
  RenderState& state_;
  std::optional<NoiseJudge> judge_;
  double seconds_before_, paths_to_goal_ = 0;
  uint64_t paths_ = 0;
  bool is_wanted_ = true;
};

}  // namespace

void render(DevicePool& devices, const Settings& settings, const RenderControl& control, RenderState& state) {
  state.is_finished = false;
  Rendering rendering(devices, settings, control, state);
  state.is_finished = rendering.add_samples() && rendering.add_layers();
}

Image render_probe(DevicePool& devices, const Shot& shot, RenderStats& stats) {
  RenderState state{.film = blank_film(shot.settings)};
  devices.begin_picture(shot, [&] { return shot.world; });
  render(devices, shot.settings, {}, state);
  RenderStats own = devices.end_picture();
  own.counts = {}, own.paths_by_device = {};
  own.has_caustics = own.is_guided = false, own.photons = own.training_paths = 0;
  own.probe_seconds = state.render_seconds;
  stats += own;
  return develop(state.film);
}

PlainRenderer::PlainRenderer(const DeviceInfo& device, double dispatch_seconds)
    : pool_({device}, dispatch_seconds, [](const std::string&) {}) {}

PlainRenderer::Result PlainRenderer::render(Scene scene, const Settings& settings) {
  RenderState state{.output = settings.output, .film = blank_film(settings)};
  pool_.begin_picture(shot_of(std::move(scene), settings),
                      [&]() -> std::shared_ptr<World> { throw device_error(pool_.last_failure()); });
  raykiln::render(pool_, settings, {}, state);
  Result result{std::move(state.film), pool_.end_picture(), state.render_seconds};
  pool_.release();
  return result;
}

}  // namespace raykiln
