// The host's half of kernels/schedule/tiled.cl.
#pragma once

#include <deque>

#include "render/schedule.h"

namespace raykiln {

class TiledSchedule final : public Schedule {
 public:
  TiledSchedule(Device& device, const DeviceScene& scene, const DeviceFilm& film, uint32_t lanes);

  std::string_view name() const override { return "tiled"; }
  uint64_t fewest_paths() const override;
  void start(const Batch& batch) override { in_flight_.push_back(launch(batch)); }
  std::vector<double> finish() override;

 private:
  cl::Event launch(const Batch& batch);

  std::deque<cl::Event> in_flight_;
  const Device& device_;
  uint32_t lanes_;
  cl::Kernel kernel_;
  size_t group_size_;
  cl_uint first_batch_argument_;
};

}  // namespace raykiln
