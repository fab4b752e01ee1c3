// The film and the counters that kernels add to.
#pragma once

#include "film/film.h"
#include "render/device_scene.h"

namespace raykiln {

struct PathCounts {
  uint64_t paths = 0, rays = 0, rejected_samples = 0;
};

class DeviceFilm {
 public:
  DeviceFilm(const Device& device, const DeviceScene& scene);

  const cl::Buffer& sums() const { return sums_; }
  const cl::Buffer& counters() const { return counters_; }
  const cl::Buffer& tiles() const { return tiles_; }  // that batches refer to
  uint64_t bytes() const { return sum_count() * sizeof(uint64_t); }

  Film read(uint32_t samples) const;
  PathCounts read_counts() const;

 private:
  size_t sum_count() const { return size_t(shape_.width) * shape_.height * shape_.channels; }

  const Device& device_;
  Film shape_;
  cl::Buffer sums_, counters_, tiles_;
};

}  // namespace raykiln
