#include "render/schedules/wavefront_schedule.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/integers.h"
#include "render/schedules/schedule_kernels.h"

namespace raykiln {
namespace {

// A batch ends in a tail of thin waves, so it is longer than other schedules' batches. A wave takes no more than its
// share of the paths, which keeps every dispatch within the limit.
constexpr uint64_t dispatch_limits_per_batch = 4;

// The host learns only by reading the counts when a batch is over. Meanwhile, a second round keeps the device busy.
constexpr size_t waves_per_round = 4, rounds_in_flight = 2;

// Tuned by measurement. A GPU wants waves that dwarf the wait for each kernel's slowest ray, and a CPU ones that stay
// in its caches.
constexpr uint64_t gpu_fewest_per_unit = 1024, gpu_most_per_unit = 32768, cpu_most_per_unit = 8192,
                   largest_wave = 1 << 22;
constexpr size_t trace_group_size = 128, shade_group_size = 128, begin_group_size = 256, sort_group_size = 512;
constexpr uint32_t trace_registers = 72, shade_registers = 128;

std::array<size_t, 3> pool_bytes_per_path(const Features& features) {
#define HAS(feature) features.feature
  const int sections = POOL_SECTION_OF_ROW(PATH_ROWS_WITH(HAS), HAS);
#undef HAS
  return {sections * sizeof(float4), sizeof(uint32_t), sizeof(uint32_t)};
}

uint64_t sum_of(const std::array<size_t, 3>& bytes) { return std::accumulate(bytes.begin(), bytes.end(), size_t(0)); }

uint64_t smallest_wave(const DeviceInfo& device, uint32_t lanes) {
  return device.compute_units * (device.kind == DeviceKind::cpu ? lanes : gpu_fewest_per_unit);
}

uint64_t wave_for(uint64_t batch_paths, const DeviceInfo& device, uint32_t lanes) {
  return std::clamp<uint64_t>(
      batch_paths, 1, std::max(divide_up(batch_paths, dispatch_limits_per_batch), smallest_wave(device, lanes)));
}

// The pool takes at most a sixteenth of the device's memory, and half of what the scene may spare.
uint32_t choose_capacity(const DeviceInfo& device, uint64_t spare_bytes, uint64_t bytes_per_path, uint64_t wanted) {
  const uint64_t per_unit = device.kind == DeviceKind::cpu ? cpu_most_per_unit : gpu_most_per_unit;
  const uint64_t affordable =
      std::min({device.memory_bytes / 16, spare_bytes / 2, device.max_allocation_bytes}) / bytes_per_path;
  return uint32_t(std::min(
      {wanted, device.compute_units * per_unit, largest_wave, std::max<uint64_t>(affordable, shade_group_size)}));
}

}  // namespace

WavefrontSchedule::WavefrontSchedule(Device& device, const DeviceScene& scene, const DeviceFilm& film, uint32_t lanes,
                                     uint64_t most_paths)
    : device_(device),
      bytes_per_path_(pool_bytes_per_path(scene.features())),
      lanes_(lanes),
      capacity_(choose_capacity(device.info(), scene.spare_bytes(), sum_of(bytes_per_path_),
                                wave_for(most_paths, device.info(), lanes))),
      tracers_take_many_rays_((scene.features().bvh && !scene.features().volumes) ||
                              device.info().kind == DeviceKind::cpu),
      counts_(device.allocate(2 * sizeof(WaveCounts), "the wavefront's counts")),
      // A read into ordinary memory holds up NVIDIA's queue.
      pinned_(device.queue().getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_ALLOC_HOST_PTR, rounds_in_flight * sizeof(WaveCounts)),
      counts_on_host_(static_cast<WaveCounts*>(device.queue().enqueueMapBuffer(
                          pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, rounds_in_flight * sizeof(WaveCounts))),
                      Unmap{device.queue(), pinned_}) {
  for (const size_t bytes : bytes_per_path_)
    pool_.push_back(device.allocate_unset(bytes * capacity_, "the wavefront's queues"));

  const auto set_up = [&](Stage& stage, const cl::Program& program, const char* name, size_t gpu_group_size) {
    stage.kernel = cl::Kernel(program, name);
    stage.group_size = device.divergent_group_size(stage.kernel, gpu_group_size);
  };
  // Tracing is a program of its own, because it wants another limit on registers.
  set_up(trace_, build_schedule(device, scene, lanes, "wavefront/trace.cl", trace_registers), "trace_rays",
         trace_group_size);
  const cl::Program stages = build_schedule(device, scene, lanes, "wavefront/stages.cl", shade_registers);
  set_up(begin_, stages, "begin_paths", begin_group_size);
  set_up(sort_, stages, "finish_and_sort", sort_group_size);
  set_up(shade_, stages, "shade_hits", shade_group_size);
  bind(scene, film);

  std::vector<Dispatch> warm_up;
  queue_wave({}, warm_up);
  device.wait(warm_up.back());
}

void WavefrontSchedule::bind(const DeviceScene& scene, const DeviceFilm& film) {
  for (Stage* stage : {&begin_, &trace_, &sort_, &shade_}) {
    cl::Kernel& kernel = stage->kernel;
    cl_uint next = set_arguments(kernel, scene.bind(kernel), counts_);
    for (const cl::Buffer& buffer : pool_) kernel.setArg(next++, buffer);
    side_argument_ = set_arguments(kernel, next, film.sums(), film.counters(), capacity_);
  }
  begin_.kernel.setArg(side_argument_ + 1, film.tiles());
}

// This follows any reads that are still queued. It must not throw, since a lost device may be why it runs.
void WavefrontSchedule::Unmap::operator()(WaveCounts* mapped) const {
  clEnqueueUnmapMemObject(queue(), buffer(), mapped, 0, nullptr, nullptr);
  clFinish(queue());
}

DispatchLimits WavefrontSchedule::batch_limits(double dispatch_seconds) const {
  // Every batch pays for a tail, and a dispatch is a small part of one segment of it, so batches can grow quickly.
  return {dispatch_limits_per_batch * dispatch_seconds,
          dispatch_limits_per_batch * smallest_wave(device_.info(), lanes_), 16};
}

uint64_t WavefrontSchedule::bytes() const { return capacity_ * sum_of(bytes_per_path_); }

void WavefrontSchedule::start(const Batch& batch) {
  batches_.push_back(batch);
  if (batches_.size() == 1) open_batch();
}

std::vector<double> WavefrontSchedule::finish() {
  std::vector<double> timings;
  while (const uint64_t paths_left = await_round(timings)) {
    most_in_a_wave_ = uint32_t(std::min<uint64_t>(paths_left, wave_size_));
    queue_round();
  }
  while (!rounds_.empty()) await_round(timings);
  batches_.pop_front();
  if (!batches_.empty()) open_batch();
  return timings;
}

void WavefrontSchedule::open_batch() {
  wave_size_ = uint32_t(std::min<uint64_t>(wave_for(batches_.front().paths(), device_.info(), lanes_), capacity_));
  most_in_a_wave_ = wave_size_;
  is_first_wave_ = true;
  while (rounds_.size() < rounds_in_flight) queue_round();
}

void WavefrontSchedule::queue_round() {
  Round& round = rounds_.emplace_back();
  for (size_t wave = 0; wave < waves_per_round; wave++) queue_wave(batches_.front(), round.dispatches);
  round.counts = counts_on_host_.get() + rounds_queued_++ % rounds_in_flight;
  device_.queue().enqueueReadBuffer(counts_, CL_FALSE, side_ * sizeof(WaveCounts), sizeof(WaveCounts), round.counts,
                                    nullptr, &round.counts_are_read);
  device_.queue().flush();
}

void WavefrontSchedule::queue_wave(const Batch& batch, std::vector<Dispatch>& dispatches) {
  const auto launch = [&](Stage& stage, uint64_t items) {
    stage.kernel.setArg(side_argument_, side_);
    dispatches.push_back(device_.launch(stage.kernel, items, stage.group_size));
  };
  set_arguments(begin_.kernel, side_argument_ + 2, batch.first_slot, batch.slot_count, batch.first_sample,
                batch.sample_count, wave_size_, uint32_t(std::exchange(is_first_wave_, false)));
  const uint64_t items = divide_up(most_in_a_wave_, lanes_), ray_items = 2 * items;
  launch(begin_, items);
  launch(trace_, tracers_take_many_rays_ ? std::min(ray_items, resident_items(device_.info())) : ray_items);
  launch(sort_, divide_up(most_in_a_wave_, HITS_SORTED_TOGETHER) * sort_.group_size);
  launch(shade_, items);
  side_ = 1 - side_;
}

uint64_t WavefrontSchedule::await_round(std::vector<double>& timings) {
  const Round& round = rounds_.front();
  // With another round queued, waking late costs nothing, and short naps would take a tenth of a core.
  const std::vector<double> seconds = device_.wait(round.dispatches, last_round_seconds_ / 4);
  last_round_seconds_ = std::accumulate(seconds.begin(), seconds.end(), 0.0);
  timings.insert(timings.end(), seconds.begin(), seconds.end());
  round.counts_are_read.wait();
  const WaveCounts& counts = *round.counts;
  rounds_.pop_front();
  const uint64_t begun = uint64_t(counts.begun_high) << 32 | counts.begun_low;
  return batches_.front().paths() - begun + counts.survivors + counts.ended;
}

}  // namespace raykiln
