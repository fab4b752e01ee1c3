#pragma once

#include <cstdint>

namespace raykiln {

// A range of the pixel order (kernels/schedule/pixel_order.cl) times a range of samples.
struct Batch {
  uint32_t first_slot = 0, slot_count = 0, first_sample = 0, sample_count = 0;

  uint64_t paths() const { return uint64_t(slot_count) * sample_count; }
};

// The samples from `first` up to `end`.
struct SampleSpan {
  uint32_t first = 0, end = UINT32_MAX;

  bool holds(uint32_t sample) const { return sample >= first && sample < end; }
};

}  // namespace raykiln
