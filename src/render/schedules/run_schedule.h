// The host's half of the schedules that render a batch in one dispatch, as runs of samples: kernels/schedule/runs.cl.
#pragma once

#include <deque>

#include "render/schedules/schedule.h"

namespace raykiln {

class RunSchedule final : public Schedule {
 public:
  // `kind` is tiled or persistent.
  RunSchedule(Device& device, const DeviceScene& scene, const DeviceFilm& film, uint32_t lanes, ScheduleKind kind);

  std::string_view name() const override { return is_persistent_ ? "persistent" : "tiled"; }
  DispatchLimits batch_limits(double dispatch_seconds) const override;
  void bind(const DeviceScene& scene, const DeviceFilm& film) override;
  void start(const Batch& batch) override { in_flight_.push_back(launch(batch)); }
  std::vector<double> finish() override;

 private:
  Dispatch launch(const Batch& batch);

  std::deque<Dispatch> in_flight_;
  const Device& device_;
  uint32_t lanes_;
  bool is_persistent_;
  cl::Kernel kernel_;
  size_t group_size_;
  cl_uint first_batch_argument_ = 0;
  cl::Buffer queues_;
  uint32_t launches_ = 0;
};

}  // namespace raykiln
