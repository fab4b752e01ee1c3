#include "pack/volumes/brick_pages.h"

#include <algorithm>
#include <bit>

#include "shared/volume_records.h"

namespace raykiln {

EncodedBrick encode_brick(const VolumeGrid& grid, Cell first, uint32_t channel) {
  constexpr size_t count = size_t(BRICK_SAMPLES) * BRICK_SAMPLES * BRICK_SAMPLES;
  std::array<float, count> values;
  grid.read({first, Cell::all(BRICK_SAMPLES)}, channel, values);
  const auto [least, most] = std::ranges::minmax(values);
  const float low = std::max(least, 0.0f), high = std::max(most, 0.0f);
  if (low == high) return {low, high};

  std::array<uint8_t, sizeof(Page)> levels{};
  const double per_range = square(double(BRICK_LEVELS)) / (high - low);
  for (size_t i = 0; i < count; i++) {
    // The nearest level in value, which is not the nearest in the root, so that rounding adds no density on average.
    const auto wanted = float(std::max(values[i] - low, 0.0f) * per_range);
    const auto below = int(std::sqrt(wanted));
    levels[i] = uint8_t(below + int(wanted > float(below * (below + 1)) + 0.5f));
  }
  return {low, high, std::bit_cast<Page>(levels)};
}

void BrickPages::reserve(size_t pages) { kept_.reserve(std::min(most_kept_, std::bit_ceil(kept_.size() + pages))); }

void BrickPages::add(std::span<const Page> pages) {
  count_ += uint32_t(pages.size());
  const auto kept = pages.first(std::min(pages.size(), most_kept_ - kept_.size()));
  kept_.insert(kept_.end(), kept.begin(), kept.end());
  if (kept.size() == pages.size()) return;
  if (!others_) others_.emplace("the scene's bricks");
  others_->append(std::as_bytes(pages.subspan(kept.size())));
}

void BrickPages::read(uint32_t page, std::span<uint32_t> words) const {
  if (page < kept_.size())
    std::copy_n(kept_[page].begin(), words.size(), words.begin());
  else
    others_->read((page - kept_.size()) * sizeof(Page), std::as_writable_bytes(words));
}

}  // namespace raykiln
