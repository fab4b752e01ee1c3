// Sums of samples in fixed point. They are integers, so the order in which they were added leaves no trace.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/image.h"
#include "film/tiles.h"
#include "scene/settings.h"

namespace raykiln {

struct Film {
  uint32_t width = 0, height = 0;
  uint32_t channels = 3;          // a fourth counts the samples whose camera ray hit something
  std::vector<uint32_t> samples;  // for each tile: its pixels have all samples before this one
  double unit = 1;                // the radiance of a sum's lowest bit; a power of two
  std::vector<uint64_t> sums;     // row by row; may be empty while there are no samples

  Tiling tiling() const { return {width, height}; }
  bool has_shape_of(const Film& other) const { return tiling() == other.tiling() && channels == other.channels; }
  bool has_samples() const;
  size_t sum_count() const { return size_t(width) * height * channels; }
};

Film blank_film(const Settings& settings);

// Adds sums whose lowest bit is worth `unit`, from a pixel on. The caller counts their samples.
void add_sums(Film& film, size_t first_pixel, std::span<const uint64_t> sums, double unit);

struct SampleCounts {
  uint32_t fewest = 0, most = 0;
  double mean = 0;
};

// Over the tiles that have any.
SampleCounts count_samples(const Film& film);

// The mean of each pixel's samples; black where there are none.
Image develop(const Film& film);

}  // namespace raykiln
