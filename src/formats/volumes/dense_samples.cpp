#include "formats/volumes/dense_samples.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/error.h"
#include "formats/scalars.h"
#include "formats/volumes/grid_limits.h"

namespace raykiln {
namespace {

float from_half(uint16_t bits) {
  const uint32_t magnitude = bits & 0x7FFF;
  // With the fields moved into place, a product mends the exponent's bias, for subnormal numbers too.
  const float value = magnitude >= 0x7C00 ? NAN : std::bit_cast<float>(magnitude << 13) * 0x1p112f;
  return magnitude == bits ? value : -value;
}

struct Half {
  uint16_t bits;
  explicit operator float() const { return from_half(bits); }
};

// Calls `action` with a zero of the C++ type that `type` names.
template <class Action>
auto with_sample_type(SampleType type, const Action& action) {
  // NOLINTBEGIN(bugprone-branch-clone): the branches differ in type
  switch (type) {
    case SampleType::int8: return action(int8_t());
    case SampleType::uint8: return action(uint8_t());
    case SampleType::int16: return action(int16_t());
    case SampleType::uint16: return action(uint16_t());
    case SampleType::int32: return action(int32_t());
    case SampleType::uint32: return action(uint32_t());
    case SampleType::int64: return action(int64_t());
    case SampleType::uint64: return action(uint64_t());
    case SampleType::float16: return action(Half());
    case SampleType::float32: return action(float());
    default: return action(double());
  }
  // NOLINTEND(bugprone-branch-clone)
}

using ConvertRow = void (*)(const char* first, size_t step_bytes, std::span<float> values);

template <class T, std::endian order>
void convert_row(const char* first, size_t step_bytes, std::span<float> values) {
  for (size_t i = 0; i < values.size(); i++) values[i] = float(load<T>(first + i * step_bytes, order));
}

// For small whole numbers that lie side by side, as in most scans. The build keeps the compiler from vectorising.
template <class T, std::endian order>
void widen_row(const char* first, size_t step_bytes, std::span<float> values) {
  constexpr size_t lanes = 16;
  using Numbers [[gnu::vector_size(lanes * sizeof(T))]] = T;
  using Shorts [[gnu::vector_size(lanes * 2)]] = std::conditional_t<std::is_signed_v<T>, int16_t, uint16_t>;
  using Integers [[gnu::vector_size(lanes * 4)]] = int32_t;
  using Floats [[gnu::vector_size(lanes * 4)]] = float;
  for (; values.size() >= lanes; values = values.subspan(lanes), first += sizeof(Numbers)) {
    Numbers numbers;
    std::memcpy(&numbers, first, sizeof numbers);
    if constexpr (sizeof(T) == 2 && order != std::endian::native) numbers = numbers << 8 | (numbers >> 8 & 0xFF);
    const Shorts shorts = __builtin_convertvector(numbers, Shorts);
    const Floats floats = __builtin_convertvector(__builtin_convertvector(shorts, Integers), Floats);
    std::memcpy(values.data(), &floats, sizeof floats);
  }
  convert_row<T, order>(first, step_bytes, values);
}

void copy_row(const char* first, size_t /*step_bytes*/, std::span<float> values) {
  std::memcpy(values.data(), first, values.size_bytes());
}

ConvertRow row_converter(const DenseLayout& layout) {
  using std::endian;
  if (layout.type == SampleType::float32 && layout.order == endian::native && layout.steps[0] == 1) return copy_row;
  return with_sample_type(layout.type, [&]<class T>(T) -> ConvertRow {
    if constexpr (std::is_integral_v<T> && sizeof(T) <= 2)
      if (layout.steps[0] == 1)
        return layout.order == endian::little ? widen_row<T, endian::little> : widen_row<T, endian::big>;
    return layout.order == endian::little ? convert_row<T, endian::little> : convert_row<T, endian::big>;
  });
}

// Rows are too short and too far apart for the processor to see them coming.
void fetch_early(const char* row, size_t bytes) {
  constexpr size_t cache_line = 64, most_bytes = 256;
  for (size_t at = 0; at < std::min(bytes, most_bytes); at += cache_line) __builtin_prefetch(row + at);
}

class DenseSamples : public GridSamples {
 public:
  DenseSamples(StoredBytes bytes, const DenseLayout& layout)
      : bytes_(std::move(bytes)), layout_(layout), convert_(row_converter(layout)) {}

  void read(CellRange range, uint32_t channel, std::span<float> values) const override {
    const size_t unit = size_of(layout_.type), width = range.size.x;
    const size_t x_step = layout_.steps[0] * unit, y_step = layout_.steps[1] * unit, z_step = layout_.steps[2] * unit;
    const size_t first = range.first.x * x_step + range.first.y * y_step + range.first.z * z_step +
                         channel * layout_.channel_step * unit;
    const size_t slice_bytes = (width - 1) * x_step + (range.size.y - 1) * y_step + unit;
    float* next = values.data();
    for (int32_t z = 0; z < range.size.z; z++) {
      const char* slice = bytes_.read(first + z * z_step, slice_bytes).data();
      for (int32_t y = 0; y < range.size.y; y++, next += width) {
        const char* row = slice + y * y_step;
        if (z + 1 < range.size.z) fetch_early(row + z_step, width * unit);
        convert_(row, x_step, {next, width});
      }
    }
    if (layout_.scale == 1 && layout_.shift == 0) return;
    for (float& value : values.first(range.count())) value = float(value * layout_.scale + layout_.shift);
  }

 private:
  StoredBytes bytes_;
  DenseLayout layout_;
  ConvertRow convert_;
};

}  // namespace

size_t size_of(SampleType type) {
  return with_sample_type(type, [](auto zero) { return sizeof(zero); });
}

std::array<uint64_t, 3> packed_steps(Cell size, uint64_t numbers) {
  return {numbers, numbers * size.x, numbers * size.x * size.y};
}

std::shared_ptr<const GridSamples> dense_samples(StoredBytes bytes, const DenseLayout& layout) {
  return std::make_shared<DenseSamples>(std::move(bytes), layout);
}

Cell checked_grid_size(const std::string& name, int64_t x, int64_t y, int64_t z) {
  const std::string grid = concat(name, ": a grid of ", x, "x", y, "x", z, " samples");
  if (std::min({x, y, z}) < 1 || std::max({x, y, z}) > longest_grid_side)
    throw input_error(grid, " is not within the limits of 1 and ", longest_grid_side, " to a side");
  if (uint64_t(x * y * z) > grid_limits::dense_samples)
    throw input_error(grid, " has more than the limit of ", grid_limits::dense_samples);
  return {int32_t(x), int32_t(y), int32_t(z)};
}

uint32_t checked_frame_count(const std::string& name, int64_t count) {
  if (count < 1 || uint64_t(count) > grid_limits::frames)
    throw input_error(name, ": ", count, " frames are not within the limits of 1 and ", grid_limits::frames);
  return uint32_t(count);
}

}  // namespace raykiln
