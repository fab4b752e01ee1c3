#include "render/dispatch_plan.h"

#include <algorithm>

#include "core/integers.h"

namespace raykiln {
namespace {

// The slowest of several devices makes do with fewer than DispatchLimits::representative_pixels.
constexpr uint64_t leniency_for_slowest = 16;

// The size of the fewest equal parts of `total` that are no larger than `limit`. Equal parts leave no sliver at the
// end, whose time would be all overhead.
uint64_t even_part(uint64_t total, uint64_t limit) {
  return divide_up(total, divide_up(total, std::max<uint64_t>(limit, 1)));
}

}  // namespace

double DispatchPlan::Taker::busy_for(double now) const {
  return pace->rate() > 0 ? std::max(busy_since + double(owed_paths) / pace->rate() - now, 0.0) : 0;
}

size_t DispatchPlan::add_device(Pace& pace) {
  takers_.push_back({&pace});
  return takers_.size() - 1;
}

// Until a deadline, or for any but the fastest device, until all together would have finished.
double DispatchPlan::seconds_available(const Taker& taker, double now) const {
  // No pixel is left without a sample.
  double seconds = first_sample_ == 0 ? infinity : std::min(deadlines_.pause, deadlines_.end) - now;
  double paths = double(pixels_) * (end_sample_ - first_sample_) - double(next_slot_) * pass_samples_, rate = 0;
  bool is_fastest = true;
  for (const Taker& other : takers_) {
    paths += other.busy_for(now) * other.pace->rate();
    rate += other.pace->rate();
    is_fastest &= other.pace->rate() <= taker.pace->rate();
  }
  // Half, because a forecast that is wrong for a slow device would keep the fast one waiting.
  if (!is_fastest) seconds = std::min(seconds, paths / rate) / 2;
  return seconds - taker.busy_for(now);
}

uint32_t DispatchPlan::choose_pass_samples(uint64_t budget, const DispatchLimits& limits, uint32_t end_sample,
                                           double now) const {
  uint64_t affordable = budget / limits.representative_pixels;
  double paths_in_time = 0;
  for (const Taker& taker : takers_) {
    affordable =
        std::min(affordable, taker.pace->budget() * leniency_for_slowest / taker.pace->limits().representative_pixels);
    paths_in_time += taker.pace->rate() * (deadlines_.end - now - taker.busy_for(now));
  }
  uint64_t samples = std::min<uint64_t>(
      {std::max(affordable, budget / pixels_), 2 * limits.growth * first_sample_ + head_start_, MAX_BATCH_SAMPLES});
  if (deadlines_.end < infinity) samples = uint64_t(std::clamp(paths_in_time / pixels_ / 2, 0.0, double(samples)));
  return even_part(end_sample - first_sample_, samples);
}

Batch DispatchPlan::claim(const Taker& taker, SampleSpan ready, double now) {
  if (is_closed_ || first_sample_ == end_sample_ || !ready.holds(first_sample_)) return {};
  const double seconds = seconds_available(taker, now), rate = taker.pace->rate();
  const double in_time = seconds <= 0 ? 0 : rate > 0 ? seconds * rate : infinity;
  const auto budget = uint64_t(std::min(double(taker.pace->budget()), in_time));
  if (next_slot_ == 0)
    pass_samples_ = choose_pass_samples(budget, taker.pace->limits(), std::min(end_sample_, ready.end), now);

  const uint64_t left = pixels_ - next_slot_, affordable = budget / pass_samples_;
  if (has_begun_ && in_time < double(std::min<uint64_t>(left, TILE_PIXELS) * pass_samples_)) return {};
  has_begun_ = true;
  const uint64_t tiles = even_part(divide_up(left, TILE_PIXELS), affordable / TILE_PIXELS);
  const Batch batch{next_slot_, uint32_t(affordable >= left ? left : std::min(tiles * TILE_PIXELS, left)),
                    first_sample_, pass_samples_};
  next_slot_ += batch.slot_count;
  if (next_slot_ == pixels_) {
    next_slot_ = 0;
    first_sample_ += pass_samples_;
  }
  return batch;
}

std::optional<uint32_t> DispatchPlan::next_sample(size_t device, double now) const {
  if (const Batch& claim = takers_[device].claim; claim.paths() > 0) return claim.first_sample;
  const bool is_late = first_sample_ > 0 && now >= deadlines_.end;
  return is_closed_ || is_late || first_sample_ == end_sample_ ? std::nullopt : std::optional(first_sample_);
}

std::optional<Batch> DispatchPlan::next(size_t device, double now, SampleSpan ready) {
  Taker& taker = takers_[device];
  if (taker.claim.paths() == 0) {
    taker.claim = claim(taker, ready, now);
    if (taker.claim.paths() == 0) return std::nullopt;
    if (taker.owed_paths == 0) taker.busy_since = now;
    taker.owed_paths += taker.claim.paths();
  }
  if (!ready.holds(taker.claim.first_sample)) return std::nullopt;
  // Mostly the claim is one dispatch. Where a single tile is too much, it goes by samples, or even by pixels.
  const uint64_t budget = taker.pace->budget();
  Batch batch = taker.claim;
  batch.sample_count = std::min(batch.sample_count, ready.end - batch.first_sample);
  batch.first_slot += taker.slots_done;
  batch.slot_count = even_part(batch.slot_count - taker.slots_done, budget);
  batch.sample_count =
      batch.slot_count < taker.claim.slot_count ? 1 : even_part(batch.sample_count, budget / batch.slot_count);
  taker.slots_done += batch.slot_count;
  if (taker.slots_done == taker.claim.slot_count) {
    taker.slots_done = 0;
    taker.claim.first_sample += batch.sample_count;
    taker.claim.sample_count -= batch.sample_count;
  }
  return batch;
}

void DispatchPlan::record(size_t device, const Batch& batch, double seconds, double now) {
  Taker& taker = takers_[device];
  taker.pace->record(batch.paths(), seconds);
  taker.owed_paths -= batch.paths();
  taker.busy_since = now;
}

}  // namespace raykiln
