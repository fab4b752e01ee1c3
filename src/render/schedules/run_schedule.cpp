#include "render/schedules/run_schedule.h"

#include <algorithm>
#include <cmath>

#include "core/integers.h"
#include "core/text.h"
#include "render/schedules/schedule_kernels.h"

namespace raykiln {
namespace {

// Tuned by measurement. A dispatch ends with its slowest work-item and a work-item with its slowest lane, so both
// want many runs. But every run ends in atomics, and on a GPU holds its warp until the longest is over.
constexpr uint64_t gpu_runs_per_unit = 8192;
constexpr uint64_t cpu_runs_per_lane = 6;

uint64_t count_runs_per_pixel(const Batch& batch, uint64_t wanted_runs) {
  if (batch.paths() == 0) return 0;
  // Where there are pixels enough by themselves, a few runs each still make the last ones short.
  const double wanted = double(wanted_runs) / batch.slot_count;
  const auto count = uint64_t(std::ceil(std::max(wanted, 2 * std::sqrt(wanted))));
  return std::clamp<uint64_t>(count, divide_up(batch.sample_count, MAX_RUN_LENGTH / 2), batch.sample_count);
}

// More work-items at a time are worth some spills, and most of all while they wait for the nodes of a tree.
// Photons, the guide and media would spill too much.
uint32_t most_registers(const Features& features) {
  return features.caustics || features.guiding || features.volumes ? 168 : features.bvh ? 64 : 96;
}

bool is_cpu(const Device& device) { return device.info().kind == DeviceKind::cpu; }

}  // namespace

RunSchedule::RunSchedule(Device& device, const DeviceScene& scene, const DeviceFilm& film, uint32_t lanes,
                         ScheduleKind kind)
    : device_(device),
      lanes_(lanes),
      is_persistent_(kind == ScheduleKind::persistent),
      kernel_(build_schedule(device, scene, lanes, concat(name(), ".cl"), most_registers(scene.features())),
              concat("render_", name()).c_str()),
      group_size_(device.divergent_group_size(kernel_)) {
  bind(scene, film);
  if (is_persistent_) queues_ = device.allocate(2 * sizeof(uint32_t), "the queues");
  device.wait(launch({}));
}

void RunSchedule::bind(const DeviceScene& scene, const DeviceFilm& film) {
  first_batch_argument_ = set_arguments(kernel_, scene.bind(kernel_), film.sums(), film.counters(), film.tiles());
}

DispatchLimits RunSchedule::batch_limits(double dispatch_seconds) const {
  return {dispatch_seconds, uint64_t(device_.info().compute_units) * group_size_ * lanes_};
}

std::vector<double> RunSchedule::finish() {
  const double seconds = device_.wait(in_flight_.front());
  in_flight_.pop_front();
  return {seconds};
}

Dispatch RunSchedule::launch(const Batch& batch) {
  const uint64_t resident = resident_items(device_.info());
  const uint64_t wanted_runs =
      is_cpu(device_) ? resident * lanes_ * cpu_runs_per_lane : device_.info().compute_units * gpu_runs_per_unit;
  const uint64_t runs_per_pixel = count_runs_per_pixel(batch, wanted_runs);
  const uint64_t run_count = runs_per_pixel * batch.slot_count;

  const cl_uint next =
      set_arguments(kernel_, first_batch_argument_, batch.first_slot, batch.slot_count, batch.first_sample,
                    batch.sample_count, uint32_t(runs_per_pixel), uint32_t(run_count));
  if (is_persistent_) set_arguments(kernel_, next, queues_, launches_++ % 2);

  const uint64_t one_run_a_lane = std::max<uint64_t>(divide_up(run_count, lanes_), 1);
  const uint64_t items = is_persistent_ || is_cpu(device_) ? std::min(one_run_a_lane, resident) : one_run_a_lane;
  return device_.launch(kernel_, items, group_size_);
}

}  // namespace raykiln
