// The host's half of kernels/schedule/wavefront.
#pragma once

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include "render/schedules/schedule.h"
#include "shared/wavefront_records.h"

namespace raykiln {

class WavefrontSchedule final : public Schedule {
 public:
  // The pool is no larger than `most_paths` in one batch can use.
  WavefrontSchedule(Device& device, const DeviceScene& scene, const DeviceFilm& film, uint32_t lanes,
                    uint64_t most_paths);

  std::string_view name() const override { return "wavefront"; }

  DispatchLimits batch_limits(double dispatch_seconds) const override;
  uint64_t bytes() const override;
  void bind(const DeviceScene& scene, const DeviceFilm& film) override;
  void start(const Batch& batch) override;
  std::vector<double> finish() override;

 private:
  struct Stage {
    cl::Kernel kernel;
    size_t group_size = 1;
  };

  // A few waves, and the counts that they leave.
  struct Round {
    std::vector<Dispatch> dispatches;
    WaveCounts* counts = nullptr;
    cl::Event counts_are_read;
  };

  struct Unmap {
    cl::CommandQueue queue;
    cl::Buffer buffer;
    void operator()(WaveCounts* mapped) const;
  };

  void open_batch();
  void queue_round();
  void queue_wave(const Batch& batch, std::vector<Dispatch>& dispatches);
  // Returns how many of the batch's paths were not yet in the film after the oldest round.
  uint64_t await_round(std::vector<double>& timings);

  const Device& device_;
  std::array<size_t, 3> bytes_per_path_;  // of the buffers in POOL_PARAMETERS
  uint32_t lanes_, capacity_;
  bool tracers_take_many_rays_;
  cl::Buffer counts_, pinned_;
  std::unique_ptr<WaveCounts, Unmap> counts_on_host_;  // one for each round in flight
  std::vector<cl::Buffer> pool_;
  Stage begin_, trace_, sort_, shade_;
  cl_uint side_argument_ = 0;
  uint32_t side_ = 0, rounds_queued_ = 0;

  std::deque<Batch> batches_;  // the first is under way, and the following members are about it
  std::deque<Round> rounds_;
  uint32_t wave_size_ = 1, most_in_a_wave_ = 1;
  bool is_first_wave_ = true;
  double last_round_seconds_ = 0;
};

}  // namespace raykiln
