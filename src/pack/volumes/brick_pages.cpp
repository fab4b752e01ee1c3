#include "pack/volumes/brick_pages.h"

#include <algorithm>
#include <bit>

#include "shared/volume_records.h"

namespace raykiln {

EncodedBrick encode_brick(const BrickPlace& place) {
  constexpr size_t count = size_t(BRICK_SAMPLES) * BRICK_SAMPLES * BRICK_SAMPLES;
  std::array<float, count> values;
  place.grid->read({place.first, Cell::all(BRICK_SAMPLES)}, place.channel, values);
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

uint32_t BrickPages::add(const BrickPlace& place, const Page& page) {
  if (kept_.size() < most_kept_)
    kept_.push_back(page);
  else
    others_.push_back(place);
  return page_count() - 1;
}

Page BrickPages::page(uint32_t number) const {
  return number < kept_.size() ? kept_[number] : encode_brick(others_[number - kept_.size()]).page;
}

}  // namespace raykiln
