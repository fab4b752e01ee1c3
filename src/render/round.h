// A stretch of rendering after which the devices' sums are gathered on the host. Its devices' threads share it.
#pragma once

#include <atomic>
#include <mutex>

#include "core/stopwatch.h"
#include "render/dispatch_plan.h"
#include "render/sampling_goal.h"

namespace raykiln {

class Round {
 public:
  Round(Task task, Deadlines deadlines)
      : task_(std::move(task)), plan_(task_.pixels, task_.first_sample, task_.end_sample, deadlines) {}

  const Task& task() const { return task_; }
  double seconds() const { return clock_.seconds() - compile_seconds_; }
  // A device has compiled for so long since the round began, which is not render time.
  void leave_out(double compile_seconds) {
    const std::lock_guard lock(mutex_);
    compile_seconds_ = std::max<double>(compile_seconds_, compile_seconds);
  }

  // As in DispatchPlan.
  size_t add_device(Pace& pace) {
    const std::lock_guard lock(mutex_);
    return plan_.add_device(pace);
  }
  std::optional<Batch> next(size_t device, SampleSpan ready) {
    const std::lock_guard lock(mutex_);
    return plan_.next(device, seconds(), ready);
  }
  std::optional<uint32_t> next_sample(size_t device) const {
    const std::lock_guard lock(mutex_);
    return plan_.next_sample(device, seconds());
  }
  void record(size_t device, const Batch& batch, double batch_seconds) {
    const std::lock_guard lock(mutex_);
    plan_.record(device, batch, batch_seconds, seconds());
    paths_done_ += batch.paths();
  }
  void close() {
    const std::lock_guard lock(mutex_);
    plan_.close();
  }

  uint64_t paths_done() const {
    const std::lock_guard lock(mutex_);
    return paths_done_;
  }

  // Once every device is done, for the tiles in [first_tile, end_tile).
  void count_samples(Film& film, uint32_t first_tile, uint32_t end_tile) const {
    for (uint32_t i = 0; i < task_.tiles.size(); i++)
      if (const uint32_t tile = task_.tiles[i]; tile >= first_tile && tile < end_tile)
        film.samples[tile] = plan_.samples_at(i * TILE_PIXELS);
  }

 private:
  Task task_;
  Stopwatch clock_;
  std::atomic<double> compile_seconds_ = 0;
  mutable std::mutex mutex_;
  DispatchPlan plan_;
  uint64_t paths_done_ = 0;
};

}  // namespace raykiln
