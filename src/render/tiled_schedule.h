// The host's half of kernels/schedule/tiled.cl.
#pragma once

#include "render/device_film.h"
#include "render/dispatch_plan.h"

namespace raykiln {

class TiledSchedule {
 public:
  // Compiles the kernel, and launches it once without work, since some drivers finish compiling only then.
  TiledSchedule(Device& device, const DeviceScene& scene, const DeviceFilm& film, uint32_t lanes);

  // The paths that the device runs side by side when it is barely occupied.
  uint64_t fewest_paths() const;

  cl::Event launch(const Batch& batch);

 private:
  const Device& device_;
  uint32_t lanes_;
  cl::Kernel kernel_;
  size_t group_size_;
  cl_uint first_batch_argument_;
};

}  // namespace raykiln
