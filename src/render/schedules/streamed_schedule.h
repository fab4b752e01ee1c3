// The host's half of kernels/schedule/streamed.cl.
#pragma once

#include <deque>

#include "render/schedules/schedule.h"

namespace raykiln {

class StreamedSchedule final : public Schedule {
 public:
  StreamedSchedule(Device& device, const DeviceScene& scene, const DeviceFilm& film, uint32_t lanes);

  std::string_view name() const override { return "streamed"; }
  DispatchLimits batch_limits(double dispatch_seconds) const override;
  uint64_t bytes() const override { return uint64_t(paths_) * words_per_path_ * sizeof(uint32_t); }
  void bind(const DeviceScene& scene, const DeviceFilm& film) override;
  void start(const Batch& batch) override { batches_.push_back(batch); }
  std::vector<double> finish() override;

 private:
  const Device& device_;
  Pager& pager_;
  uint32_t lanes_, words_per_path_, paths_;
  cl::Kernel kernel_;
  size_t group_size_;
  cl_uint first_batch_argument_ = 0;
  cl::Buffer suspended_, queue_;
  Pace steps_;  // that all paths of a dispatch take together
  std::deque<Batch> batches_;
};

}  // namespace raykiln
