#pragma once

#include <cstdint>
#include <vector>

#include "core/color.h"

namespace raykiln {

// Linear RGB, or RGB premultiplied by a fourth channel of alpha. The top row comes first.
struct Image {
  uint32_t width = 0, height = 0, channels = 3;
  std::vector<float> values;

  Image() = default;
  Image(uint32_t columns, uint32_t rows, uint32_t channel_count = 3)
      : width(columns), height(rows), channels(channel_count), values(size_t(columns) * rows * channel_count) {}

  bool empty() const { return values.empty(); }
  size_t pixel_count() const { return size_t(width) * height; }
  Color color(size_t pixel) const {
    return {values[pixel * channels], values[pixel * channels + 1], values[pixel * channels + 2]};
  }
  Color color(uint32_t x, uint32_t y) const { return color(size_t(y) * width + x); }
  double alpha(size_t pixel) const { return channels == 4 ? values[pixel * 4 + 3] : 1; }
  void set_color(size_t pixel, Color value) {
    for (int channel = 0; channel < 3; channel++) values[pixel * channels + channel] = float(value[channel]);
  }
};

}  // namespace raykiln
