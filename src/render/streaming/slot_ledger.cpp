#include "render/streaming/slot_ledger.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "shared/record.h"

namespace raykiln {

SlotLedger::SlotLedger(uint32_t slots) : pages_(slots, NO_INDEX), next_(slots - 1) {
  std::iota(next_.rbegin(), next_.rend(), 1);
}

uint32_t SlotLedger::rank(std::span<const uint32_t> stamps) {
  std::vector<uint64_t> ages(pages_.size() - 1);
  for (uint32_t slot = 1; slot < pages_.size(); slot++) ages[slot - 1] = uint64_t(stamps[slot]) << 32 | slot;
  const auto end = ages.begin() + std::ssize(ages) / 4;
  std::ranges::nth_element(ages, end);
  next_.assign(ages.begin(), end);
  return uint32_t(*std::max_element(ages.begin(), end) >> 32);
}

SlotLedger::Placement SlotLedger::place(uint32_t page) {
  const uint32_t slot = next_.back();
  next_.pop_back();
  return {slot, std::exchange(pages_[slot], page)};
}

}  // namespace raykiln
