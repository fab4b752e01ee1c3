// Reading the columns of a frame by name. What a user got wrong is thrown as a BadValue.
#pragma once

#include <algorithm>
#include <bit>
#include <string_view>

#include "core/reduce.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

// With x, y and z.
std::vector<std::string_view> column_names(const ParticleFrame& frame);

// Whether the frame has such a column, and it holds numbers. The coordinates are no columns here.
bool has_numbers(const ParticleFrame& frame, std::string_view name);

// The least and the greatest of some numbers. Starts empty.
struct Interval {
  double lowest = infinity, highest = -infinity;

  void extend(const Interval& other) {
    lowest = std::min(lowest, other.lowest);
    highest = std::max(highest, other.highest);
  }
  bool empty() const { return lowest > highest; }
};

// One byte a particle, which is 1 for those that are shown. Empty when all are.
using Mask = std::vector<uint8_t>;
inline bool is_shown(const Mask& mask, size_t i) { return mask.empty() || mask[i] != 0; }
inline bool shows_nothing(const Mask& mask) { return !mask.empty() && std::ranges::find(mask, 1) == mask.end(); }

template <class Passes>
Mask mask_where(size_t count, const Passes& passes) {
  Mask mask(count);
  parallel_for(count, bulk_grain / 4, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) mask[i] = uint8_t(passes(i));
  });
  return mask;
}

// A column of numbers, or a coordinate.
class Numbers {
 public:
  Numbers(const ParticleFrame& frame, std::string_view name);

  // The same numbers as floats alone have them.
  Numbers rounded() const;

  double operator[](size_t i) const {
    if (axis_ >= 0) return offset_ + (has_details_ ? frame_.exact_position(i)[axis_] : frame_.positions[i][axis_]);
    return has_details_ ? column_->exact[i] : column_->numbers[i];
  }
  // What the number would have become had the file held it.
  double as_stored(double number) const;
  // The reverse: without the digits that storing it has added.
  double as_written(double stored) const;
  // Of the finite numbers.
  Interval range(const Mask& mask = {}) const;

 private:
  const ParticleFrame& frame_;
  const Column* column_;
  int axis_ = -1;
  double offset_ = 0;
  bool has_details_ = false;
};

// A column as kinds of particle: its labels, or else its distinct numbers.
class Categories {
 public:
  explicit Categories(const Column& column);

  const std::vector<std::string>& names() const { return column_.is_numeric() ? number_names_ : column_.labels; }
  // Into names().
  size_t operator[](size_t i) const {
    if (!column_.is_numeric()) return column_.indices[i];
    // A binary search without branches, which types in no order would defeat.
    const uint64_t key = key_of(i);
    size_t index = 0;
    for (size_t count = keys_.size(); count > 1; count -= count / 2)
      index += count / 2 * size_t(keys_[index + count / 2] <= key);
    return index;
  }

 private:
  // Unlike floats, their bits are in order even with NaN among them.
  uint64_t key_of(size_t i) const {
    return std::bit_cast<uint64_t>(column_.exact.empty() ? double(column_.numbers[i]) : column_.exact[i]);
  }

  const Column& column_;
  std::vector<uint64_t> keys_;
  std::vector<std::string> number_names_;
};

// The label that a user means, who may have typed it in another case. Empty if there is none.
std::optional<std::string> find_label(const std::vector<std::string>& labels, std::string_view typed);

}  // namespace raykiln
