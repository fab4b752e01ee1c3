// Sums of samples in fixed point. They are integers, so the order in which they were added leaves no trace.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/image.h"
#include "film/tiles.h"
#include "scene/settings.h"
#include "shared/frame_records.h"

namespace raykiln {

struct Film {
  uint32_t width = 0, height = 0;
  uint32_t channels = 3;          // with alpha, shadow catchers or splats, more; see FilmChannel
  std::vector<uint32_t> samples;  // for each tile: its pixels have all samples before this one
  double unit = 1;                // the radiance of a sum's lowest bit; a power of two
  std::vector<uint64_t> sums;     // row by row; may be empty while there are no samples
  uint32_t seed = 0;              // which places the splats

  Tiling tiling() const { return {width, height}; }
  bool has_shape_of(const Film& other) const { return tiling() == other.tiling() && channels == other.channels; }
  bool splats() const { return channels == FILM_CHANNELS_WITH(false, false, true); }
  bool has_alpha() const { return channels > 3 && !splats(); }
  bool has_catchers() const { return channels > 4 && !splats(); }
  // The other channels count samples.
  bool holds_light(size_t channel) const { return splats() || (channel != FILM_COVERED && channel != FILM_CAUGHT); }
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

// The mean of each pixel's samples; black where there are none. Caught shadows become its alpha.
Image develop(const Film& film);

}  // namespace raykiln
