#include "render/device_worker.h"

#include <deque>
#include <numeric>

#include "pack/pack.h"
#include "render/aov_pass.h"
#include "render/kernel_options.h"

namespace raykiln {
namespace {

// A second batch in the queue keeps the device busy while the host sizes the next. More would only add to the work
// that a watchdog sees waiting.
constexpr size_t most_in_flight = 2;

}  // namespace

void DeviceWorker::release() {
  learner_.reset(), picture_.reset(), scene_.reset(), environment_.reset(), kept_.reset(), world_.reset();
}

void DeviceWorker::prepare(const Assignment& assignment, bool follows_last_frame) {
  if (needs_new_context_) {
    release();
    device_.emplace(info_, notice_);
  }
  needs_new_context_ = false;

  learner_.reset();
  settings_ = assignment.shot.settings;
  stats_.lanes = choose_lanes(info_, settings_.lanes);
  const Stopwatch building;
  const double compiled_before = stats_.compile_seconds;
  if (world_ != assignment.world) take_world(assignment);
  if (!environment_ || environment_->packed != assignment.environment) {
    picture_.reset();
    environment_.emplace(*device_, assignment.environment);
  }
  scene_->set_view(assignment.shot, *environment_);
  stats_.accel = scene_->accel();
  stats_.build_seconds += building.seconds() - (stats_.compile_seconds - compiled_before);
  prepare_picture(follows_last_frame);
}

void DeviceWorker::take_world(const Assignment& assignment) {
  picture_.reset(), scene_.reset(), world_.reset();
  const bool has_successor = settings_.sequence.frames || settings_.is_probe;
  if (has_successor && !kept_) kept_ = Kept{};
  const PackTarget target{info_.kind == DeviceKind::cpu, stats_.lanes};
  scene_.emplace(*device_, assignment.world->packed_for(target, kept_ ? &kept_->tree : nullptr), dispatch_seconds_,
                 kept_ ? &kept_->buffers : nullptr, bytes_on_device(*assignment.environment));
  if (!has_successor) kept_.reset();
  world_ = assignment.world;
  streams_ = scene_->pager() != nullptr;
  stats_.add_dispatches(scene_->dispatches());
  stats_.compile_seconds += scene_->compile_seconds();
}

Schedule& DeviceWorker::schedule() {
  Picture& picture = *picture_;
  if (picture.schedule && picture.compiled_for == scene_->features()) return *picture.schedule;
  const Stopwatch compiling;
  picture.schedule.reset();  // first, since the device may have no room for two
  picture.schedule = make_schedule(*device_, *scene_, picture.film, settings_);
  picture.compiled_for = scene_->features();
  stats_.compile_seconds += compiling.seconds();
  return *picture.schedule;
}

void DeviceWorker::prepare_picture(bool follows_last_frame) {
  const Picture::Needs needs{scene_->film_channels(), scene_->film_unit(), settings_.width,
                             settings_.height,        settings_.spp,       settings_.schedule};
  if (!picture_ || picture_->needs != needs) picture_.emplace(*device_, *scene_, needs);
  Picture& picture = *picture_;
  picture.open_tiles = 0;
  learner_.emplace(
      Workbench{*device_, *scene_, settings_, dispatch_seconds_, stats_, [this]() -> Schedule& { return schedule(); }});
  schedule().bind(*scene_, picture.film);
  stats_.schedule = picture.schedule->name();
  // A frame costs much as the last did. Starting from nothing would take a quick one as long as its samples do.
  constexpr double caution = 16;
  if (follows_last_frame && paced_schedule_ == stats_.schedule)
    pace_->expect_dearer_paths(caution);
  else
    pace_.emplace(picture.schedule->batch_limits(dispatch_seconds_));
  paced_schedule_ = stats_.schedule;
  stats_.device_bytes = scene_->bytes() + environment_->bytes() + picture.film.bytes() + picture.schedule->bytes();
}

void DeviceWorker::start_over() {
  needs_new_context_ = true;
  paced_schedule_.clear();
  constexpr double shortest_useful_dispatch = 1e-3;
  dispatch_seconds_ = std::max(dispatch_seconds_ / 4, std::min(dispatch_seconds_, shortest_useful_dispatch));
}

bool DeviceWorker::get_ready(Round& round, size_t device, double compiled_before) {
  const std::optional<uint32_t> sample = round.next_sample(device);
  if (!sample || learner_->ready().holds(*sample)) return false;
  const bool was_guided = scene_->frame().is_guided != 0;
  const auto leave_out_compiling = [&] { round.leave_out(stats_.compile_seconds - compiled_before); };
  const bool is_ready =
      learner_->prepare(*sample, [&] { return leave_out_compiling(), round.next_sample(device).has_value(); });
  schedule().bind(*scene_, picture_->film);
  leave_out_compiling();
  // Guided paths are longer.
  if (!was_guided && scene_->frame().is_guided != 0) pace_->expect_dearer_paths(4);
  return is_ready;
}

void DeviceWorker::work(Round& round) {
  Picture& picture = *picture_;
  if (std::exchange(picture.has_samples, false)) picture.film.clear();
  picture.film.list_tiles(round.task().tiles);
  // The tiles that are still noisy may be the ones that took all the time.
  pace_->expect_dearer_paths(double(picture.open_tiles) / double(round.task().open_tiles));
  picture.open_tiles = round.task().open_tiles;

  const size_t device = round.add_device(*pace_);
  const double compiled_before = stats_.compile_seconds;
  std::deque<Batch> in_flight;
  while (true) {
    for (std::optional<Batch> batch;
         in_flight.size() < most_in_flight && (batch = round.next(device, learner_->ready()));) {
      picture.has_samples = true;
      picture.schedule->start(in_flight.emplace_back(*batch));
    }
    if (in_flight.empty() && !get_ready(round, device, compiled_before)) return;
    if (in_flight.empty()) continue;

    // The host's part in streaming is as much a batch's cost as the device's.
    const Stopwatch waiting;
    const std::vector<double> dispatches = picture.schedule->finish();
    round.record(device, in_flight.front(),
                 streams_ ? waiting.seconds() : std::accumulate(dispatches.begin(), dispatches.end(), 0.0));
    stats_.add_dispatches(dispatches);
    if (streams_) stats_.streamed_bytes += scene_->pager()->take_pages_sent() * sizeof(Page);
    in_flight.pop_front();
  }
}

AovLayers DeviceWorker::render_layers() {
  AovPass rendering = raykiln::render_layers(*device_, *scene_, settings_, dispatch_seconds_);
  stats_.compile_seconds += rendering.compile_seconds;
  stats_.add_dispatches(rendering.dispatch_seconds);
  return std::move(rendering.layers);
}

}  // namespace raykiln
