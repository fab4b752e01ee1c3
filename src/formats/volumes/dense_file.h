// A file of one dense grid, which may have several frames.
#pragma once

#include "formats/volumes/dense_samples.h"
#include "formats/volumes/volume_file.h"

namespace raykiln {

struct DenseSeries {
  VolumeGrid grid;  // but for its samples
  GridSubject subject = GridSubject::scan;
  StoredBytes bytes;  // from the first sample on
  DenseLayout layout;
  uint32_t frames = 1;
  uint64_t frame_step = 0;  // counted in numbers
};

// The bytes of so many numbers in each frame. Throws an input error if no file could hold them.
uint64_t series_bytes(const DenseSeries& series, uint64_t numbers);

// Z is up.
std::unique_ptr<VolumeFile> dense_file(DenseSeries series);

}  // namespace raykiln
