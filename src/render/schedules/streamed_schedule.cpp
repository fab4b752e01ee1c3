#include "render/schedules/streamed_schedule.h"

#include <algorithm>

#include "core/integers.h"
#include "render/schedules/schedule_kernels.h"

namespace raykiln {
namespace {

// A limit on steps keeps each dispatch short, so a batch may last as long as several.
constexpr double dispatch_limits_per_streamed_batch = 8;
// A batch's tiles lie together, so its time tells little of the next one's. Its size is therefore capped, in multiples
// of the paths that are under way.
constexpr uint64_t most_fillings_per_batch = 32;
// So many paths for each compute unit make up for the host's part in a round.
constexpr uint64_t streamed_paths_on_cpu = 2048, streamed_paths_on_gpu = 8192;
constexpr uint64_t streamed_registers = 168;
// Many short runs keep the paths that are under way to few pixels.
constexpr uint64_t fewest_runs_per_pixel = 16;

uint32_t paths_under_way(const DeviceInfo& device, const DeviceScene& scene, uint32_t lanes, uint32_t words_per_path) {
  const uint64_t wanted =
      device.compute_units * (device.kind == DeviceKind::cpu ? streamed_paths_on_cpu : streamed_paths_on_gpu);
  const uint64_t affordable =
      std::min(scene.spare_bytes(), device.max_allocation_bytes) / (words_per_path * sizeof(uint32_t));
  return uint32_t(std::max<uint64_t>(std::min<uint64_t>({wanted, affordable, scene.pager()->slot_count()}) / lanes, 1) *
                  lanes);
}

}  // namespace

StreamedSchedule::StreamedSchedule(Device& device, const DeviceScene& scene, const DeviceFilm& film, uint32_t lanes)
    : device_(device),
      pager_(*scene.pager()),
      lanes_(lanes),
      words_per_path_(SUSPENDED_WORDS(scene.features().catchers, scene.features().splats)),
      paths_(paths_under_way(device.info(), scene, lanes, words_per_path_)),
      kernel_(build_schedule(device, scene, lanes, "streamed.cl", streamed_registers), "render_streamed"),
      group_size_(device.divergent_group_size(kernel_)),
      suspended_(device.allocate(bytes(), "the paths that wait for pages")),
      queue_(device.allocate(sizeof(uint32_t), "the queue")),
      steps_({scene.dispatch_seconds(), 1}) {
  bind(scene, film);
  set_arguments(kernel_, first_batch_argument_, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
  device.wait(device.launch(kernel_, 1, group_size_));
}

void StreamedSchedule::bind(const DeviceScene& scene, const DeviceFilm& film) {
  first_batch_argument_ =
      set_arguments(kernel_, scene.bind(kernel_), film.sums(), film.counters(), film.tiles(), suspended_, queue_);
}

DispatchLimits StreamedSchedule::batch_limits(double dispatch_seconds) const {
  return {dispatch_limits_per_streamed_batch * dispatch_seconds, paths_, 16, most_fillings_per_batch * paths_,
          TILE_PIXELS * 8};
}

std::vector<double> StreamedSchedule::finish() {
  const Batch batch = batches_.front();
  batches_.pop_front();
  const uint64_t runs_per_pixel = std::min<uint64_t>(
      batch.sample_count, std::max({fewest_runs_per_pixel, divide_up(batch.sample_count, MAX_RUN_LENGTH / 2),
                                    divide_up(4 * uint64_t(paths_), batch.slot_count)}));
  const auto runs = uint32_t(runs_per_pixel * batch.slot_count);
  const cl_uint next =
      set_arguments(kernel_, first_batch_argument_, batch.first_slot, batch.slot_count, batch.first_sample,
                    batch.sample_count, uint32_t(runs_per_pixel), runs, cl_uint(!batches_.empty()));
  device_.fill_with_zeros(queue_);
  double last_seconds = 0;
  return pager_.complete(0, paths_, lanes_, [&](uint32_t first, uint32_t count) {
    if (last_seconds > 0 && pager_.attempts() >= count) steps_.record(pager_.attempts(), last_seconds);
    set_arguments(kernel_, next, first, count, uint32_t(std::clamp<uint64_t>(steps_.budget() / count, 1, 1024)));
    return last_seconds = device_.wait(device_.launch(kernel_, count / lanes_, group_size_));
  });
}

}  // namespace raykiln
