#include "render/render.h"

#include <deque>
#include <numeric>

#include "accel/pack.h"
#include "core/stopwatch.h"
#include "render/dispatch_plan.h"
#include "render/kernel_options.h"
#include "render/schedule.h"

namespace raykiln {
namespace {

// A second dispatch in the queue keeps the device busy while the host sizes the next. More would only add to the
// work that a watchdog sees waiting.
constexpr size_t most_in_flight = 2;

std::vector<double> run_dispatches(Schedule& schedule, const Settings& settings, const RenderOptions& options) {
  const uint32_t pixels = settings.width * settings.height;
  DispatchPlan plan(pixels, settings.spp, {schedule.batch_seconds(options.dispatch_seconds), schedule.fewest_paths()});
  std::deque<Batch> in_flight;
  std::vector<double> timings;
  uint64_t paths_done = 0;
  while (true) {
    for (std::optional<Batch> batch; in_flight.size() < most_in_flight && (batch = plan.next());)
      schedule.start(in_flight.emplace_back(*batch));
    if (in_flight.empty()) return timings;

    const Batch& batch = in_flight.front();
    const std::vector<double> dispatches = schedule.finish();
    timings.insert(timings.end(), dispatches.begin(), dispatches.end());
    plan.record(batch, std::accumulate(dispatches.begin(), dispatches.end(), 0.0));
    paths_done += batch.paths();
    if (options.progress) options.progress(paths_done, uint64_t(pixels) * settings.spp);
    in_flight.pop_front();
  }
}

}  // namespace

Rendering render(Device& device, Scene scene, const Settings& settings, const RenderOptions& options) {
  RenderStats stats{.lanes = choose_lanes(device.info(), settings.lanes)};

  const Stopwatch building;
  PackedScene packed = pack_scene(std::move(scene), settings, {device.info().kind == DeviceKind::cpu, stats.lanes});
  const DeviceScene device_scene(device, std::move(packed), options.dispatch_seconds);
  stats.accel = device_scene.accel();
  const DeviceFilm device_film(device, device_scene);
  stats.device_bytes = device_scene.bytes() + device_film.bytes();
  stats.build_seconds = building.seconds();

  const Stopwatch compiling;
  const auto schedule = make_schedule(device, device_scene, device_film, settings);
  stats.schedule = schedule->name();
  stats.device_bytes += schedule->bytes();
  stats.compile_seconds = compiling.seconds();

  const Stopwatch rendering;
  stats.dispatch_seconds = run_dispatches(*schedule, settings, options);
  stats.dispatch_seconds.insert(stats.dispatch_seconds.end(), device_scene.dispatches().begin(),
                                device_scene.dispatches().end());
  Film film = device_film.read(settings.spp);
  stats.render_seconds = rendering.seconds();
  stats.counts = device_film.read_counts();
  return {std::move(film), std::move(stats)};
}

}  // namespace raykiln
