#include "render/tiled_schedule.h"

#include "core/integers.h"
#include "render/kernel_options.h"

namespace raykiln {
namespace {

// Tuned by measurement. A dispatch ends with its slowest work-item and a work-item with its slowest lane, so both
// want many runs. But every run ends in atomics, and on a GPU holds its warp until the longest is over.
constexpr uint64_t gpu_group_size = 64, gpu_runs_per_unit = 8192;
constexpr uint64_t cpu_items_per_unit = 8, cpu_runs_per_lane = 6;

uint64_t count_runs_per_pixel(const Batch& batch, uint64_t wanted_runs) {
  if (batch.paths() == 0) return 0;
  // Where there are pixels enough by themselves, a few runs each still make the last ones short.
  const double wanted = double(wanted_runs) / batch.slot_count;
  const auto count = uint64_t(std::ceil(std::max(wanted, 2 * std::sqrt(wanted))));
  return std::clamp<uint64_t>(count, divide_up(batch.sample_count, MAX_RUN_LENGTH / 2), batch.sample_count);
}

bool is_cpu(const Device& device) { return device.info().kind == DeviceKind::cpu; }

}  // namespace

TiledSchedule::TiledSchedule(Device& device, const DeviceScene& scene, const DeviceFilm& film, uint32_t lanes)
    : device_(device),
      lanes_(lanes),
      // Without -w, PoCL prints a warning for vectors that are wider than the hardware's.
      kernel_(device.build("#include \"schedule/tiled.cl\"",
                           "-w " + kernel_options(device.info(), lanes, scene.features()) +
                               list_options(device.info(), scene.frame(), scene.features())),
              "render_tiles"),
      group_size_(device.group_size(kernel_, is_cpu(device) ? 1 : gpu_group_size)),
      first_batch_argument_(set_arguments(kernel_, scene.bind(kernel_), film.sums(), film.counters(), film.tiles())) {
  device.wait(launch({}));
}

uint64_t TiledSchedule::fewest_paths() const { return uint64_t(device_.info().compute_units) * group_size_ * lanes_; }

std::vector<double> TiledSchedule::finish() {
  const double seconds = device_.wait(in_flight_.front());
  in_flight_.pop_front();
  return {seconds};
}

cl::Event TiledSchedule::launch(const Batch& batch) {
  const uint64_t units = device_.info().compute_units, cpu_items = units * cpu_items_per_unit;
  const uint64_t wanted_runs = is_cpu(device_) ? cpu_items * lanes_ * cpu_runs_per_lane : units * gpu_runs_per_unit;
  const uint64_t runs_per_pixel = count_runs_per_pixel(batch, wanted_runs);
  const uint64_t run_count = runs_per_pixel * batch.slot_count;

  set_arguments(kernel_, first_batch_argument_, batch.first_slot, batch.slot_count, batch.first_sample,
                batch.sample_count, uint32_t(runs_per_pixel), uint32_t(run_count));
  const uint64_t one_run_a_lane = std::max<uint64_t>(divide_up(run_count, lanes_), 1);
  return device_.launch(kernel_, is_cpu(device_) ? std::min(one_run_a_lane, cpu_items) : one_run_a_lane, group_size_);
}

}  // namespace raykiln
