// The film and the counters that kernels add to, and the list of tiles that batches refer to.
#pragma once

#include "film/tiles.h"
#include "render/device_scene.h"

namespace raykiln {

struct PathCounts {
  uint64_t paths = 0, rays = 0, rejected_samples = 0;
  uint64_t useful_segment_lanes = 0, segment_lanes = 0, useful_node_lanes = 0, node_lanes = 0;  // with counts_lanes

  void operator+=(const PathCounts& other) {
    paths += other.paths;
    rays += other.rays;
    rejected_samples += other.rejected_samples;
    useful_segment_lanes += other.useful_segment_lanes;
    segment_lanes += other.segment_lanes;
    useful_node_lanes += other.useful_node_lanes;
    node_lanes += other.node_lanes;
  }
};

class DeviceFilm {
 public:
  DeviceFilm(const Device& device, const DeviceScene& scene, Tiling size);

  const cl::Buffer& sums() const { return sums_; }
  const cl::Buffer& counters() const { return counters_; }
  const cl::Buffer& tiles() const { return tiles_; }
  uint64_t bytes() const { return row_length_ * height_ * sizeof(uint64_t); }
  double unit() const { return unit_; }

  void list_tiles(const std::vector<uint32_t>& tiles) const;
  void clear() const;

  void read_rows(uint32_t first_row, std::span<uint64_t> rows) const;
  PathCounts read_counts() const;

 private:
  const Device& device_;
  size_t row_length_, height_;
  double unit_;
  cl::Buffer sums_, counters_, tiles_;
};

}  // namespace raykiln
