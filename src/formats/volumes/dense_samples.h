// Samples that lie at even steps in a run of bytes, in the type and the order in which a file has them.
#pragma once

#include <array>
#include <bit>

#include "formats/volumes/stored_bytes.h"
#include "scene/volume_grid.h"

namespace raykiln {

enum class SampleType { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, float32, float64 };

size_t size_of(SampleType type);

struct DenseLayout {
  SampleType type = SampleType::float32;
  std::endian order = std::endian::native;
  std::array<uint64_t, 3> steps{};  // from one sample to the next along x, y and z, counted in numbers
  uint64_t channel_step = 1;
  double scale = 1, shift = 0;  // a value is its number times the scale, plus the shift
};

// For x running fastest, with this many numbers to a sample.
std::array<uint64_t, 3> packed_steps(Cell size, uint64_t numbers = 1);

// The bytes begin with the first sample, and hold all of them.
std::shared_ptr<const GridSamples> dense_samples(StoredBytes bytes, const DenseLayout& layout);

// The size that a header gives. Throws an input error, which begins with `name`, if it is past the limits.
Cell checked_grid_size(const std::string& name, int64_t x, int64_t y, int64_t z);
// Likewise.
uint32_t checked_frame_count(const std::string& name, int64_t count);

inline uint64_t sample_count(Cell size) { return CellRange{{}, size}.count(); }

}  // namespace raykiln
