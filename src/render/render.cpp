#include "render/render.h"

#include <deque>

#include "accel/pack.h"
#include "core/stopwatch.h"
#include "render/kernel_options.h"
#include "render/tiled_schedule.h"

namespace raykiln {
namespace {

// A second dispatch in the queue keeps the device busy while the host sizes the next. More would only add to the
// work that a watchdog sees waiting.
constexpr size_t most_in_flight = 2;

std::vector<double> run_dispatches(const Device& device, TiledSchedule& schedule, const Settings& settings,
                                   const RenderOptions& options) {
  const uint32_t pixels = settings.width * settings.height;
  DispatchPlan plan(pixels, settings.spp, {options.dispatch_seconds, schedule.fewest_paths()});
  std::deque<std::pair<Batch, cl::Event>> in_flight;
  std::vector<double> timings;
  uint64_t paths_done = 0;
  while (true) {
    for (std::optional<Batch> batch; in_flight.size() < most_in_flight && (batch = plan.next());)
      in_flight.emplace_back(*batch, schedule.launch(*batch));
    if (in_flight.empty()) return timings;

    const auto& [batch, event] = in_flight.front();
    timings.push_back(device.wait(event));
    plan.record(batch, timings.back());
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
  stats.accel = packed.features.bvh ? "bvh" : "list";
  const DeviceScene device_scene(device, std::move(packed));
  const DeviceFilm device_film(device, device_scene);
  stats.device_bytes = device_scene.bytes() + device_film.bytes();
  stats.build_seconds = building.seconds();

  const Stopwatch compiling;
  TiledSchedule schedule(device, device_scene, device_film, stats.lanes);
  stats.compile_seconds = compiling.seconds();

  const Stopwatch rendering;
  stats.dispatch_seconds = run_dispatches(device, schedule, settings, options);
  Film film = device_film.read(settings.spp);
  stats.render_seconds = rendering.seconds();
  stats.counts = device_film.read_counts();
  return {std::move(film), std::move(stats)};
}

}  // namespace raykiln
