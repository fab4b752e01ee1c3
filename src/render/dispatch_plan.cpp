#include "render/dispatch_plan.h"

#include <algorithm>

#include "shared/frame_records.h"

namespace raykiln {
namespace {

// Cost differs a thousandfold across an image. A dispatch's time predicts the next one's only when both take many
// scattered tiles, so a pass has no more samples than leaves room for this many pixels.
constexpr uint64_t representative_pixels = 1 << 14;

constexpr uint64_t budget_growth = 4, pass_growth = 8;

// The kernels count a dispatch's runs in 32 bits.
constexpr uint64_t most_paths = uint64_t(1) << 36;

// The size of the fewest equal parts of `total` that are no larger than `limit`. Equal parts leave no sliver at the
// end, whose time would be all overhead.
uint64_t even_part(uint64_t total, uint64_t limit) {
  limit = std::max<uint64_t>(limit, 1);
  const uint64_t parts = (total + limit - 1) / limit;
  return (total + parts - 1) / parts;
}

}  // namespace

uint64_t next_budget(uint64_t budget, uint64_t paths, double seconds, DispatchLimits limits) {
  const double affordable = double(paths) * limits.target_seconds / std::max(seconds, 1e-9);
  const uint64_t proven = std::min(std::max(budget, budget_growth * paths), most_paths);
  return std::max(uint64_t(std::min(affordable, double(proven))), limits.fewest_paths);
}

std::optional<Batch> DispatchPlan::next() {
  if (first_sample_ == samples_) return std::nullopt;
  if (next_slot_ == 0) {
    const uint64_t affordable = budget_ / std::min<uint64_t>(pixels_, representative_pixels);
    pass_samples_ = even_part(samples_ - first_sample_,
                              std::min<uint64_t>({affordable, pass_growth * first_sample_, MAX_BATCH_SAMPLES}));
  }
  const auto slot_count = uint32_t(even_part(pixels_ - next_slot_, budget_ / pass_samples_));
  const Batch batch{next_slot_, slot_count, first_sample_, pass_samples_};
  next_slot_ += slot_count;
  if (next_slot_ == pixels_) {
    next_slot_ = 0;
    first_sample_ += pass_samples_;
  }
  return batch;
}

}  // namespace raykiln
