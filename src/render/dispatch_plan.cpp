#include "render/dispatch_plan.h"

#include <algorithm>

#include "core/integers.h"
#include "shared/frame_records.h"

namespace raykiln {
namespace {

// Cost differs a thousandfold across an image. A dispatch's time predicts the next one's only when both take many
// scattered tiles, so a pass has no more samples than leaves room for this many pixels.
constexpr uint64_t representative_pixels = 1 << 13;

constexpr uint64_t budget_growth = 4, pass_growth = 8;

// The kernels count a dispatch's runs in 32 bits.
constexpr uint64_t most_paths = uint64_t(1) << 36;

// The size of the fewest equal parts of `total` that are no larger than `limit`. Equal parts leave no sliver at the
// end, whose time would be all overhead.
uint64_t even_part(uint64_t total, uint64_t limit) {
  return divide_up(total, divide_up(total, std::max<uint64_t>(limit, 1)));
}

}  // namespace

uint64_t next_budget(uint64_t budget, uint64_t paths, double seconds, DispatchLimits limits) {
  const double affordable = double(paths) * limits.target_seconds / std::max(seconds, 1e-9);
  const uint64_t proven = std::min(std::max(budget, budget_growth * paths), most_paths);
  return std::max(uint64_t(std::min(affordable, double(proven))), limits.fewest_paths);
}

void DispatchPlan::record(const Batch& batch, double seconds) {
  // Once the size is about right, a quick dispatch has most likely just missed the costly tiles.
  const uint64_t ceiling = has_settled_ ? budget_ + budget_ / 2 + 1 : most_paths;
  budget_ = std::min(next_budget(budget_, batch.paths(), seconds, limits_), ceiling);
  has_settled_ |= seconds > limits_.target_seconds / 2;
}

std::optional<Batch> DispatchPlan::next() {
  if (first_sample_ == samples_) return std::nullopt;
  if (next_slot_ == 0) {
    const uint64_t affordable = budget_ / std::min<uint64_t>(pixels_, representative_pixels);
    pass_samples_ = even_part(samples_ - first_sample_,
                              std::min<uint64_t>({affordable, pass_growth * first_sample_, MAX_BATCH_SAMPLES}));
  }
  // Whole tiles, where the budget allows one: lanes that straddle two get pixels of unlike cost.
  const uint64_t left = pixels_ - next_slot_, affordable = budget_ / pass_samples_;
  const uint64_t step = affordable >= TILE_PIXELS ? TILE_PIXELS : 1;
  const auto slot_count =
      uint32_t(affordable >= left ? left : step * even_part(divide_up(left, step), affordable / step));
  const Batch batch{next_slot_, slot_count, first_sample_, pass_samples_};
  next_slot_ += slot_count;
  if (next_slot_ == pixels_) {
    next_slot_ = 0;
    first_sample_ += pass_samples_;
  }
  return batch;
}

}  // namespace raykiln
