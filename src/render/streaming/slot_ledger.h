// Which page is in each slot of the pool, and which slots to use next. It knows no device.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace raykiln {

class SlotLedger {
 public:
  struct Placement {
    uint32_t slot, evicted;  // the second is NO_INDEX for a slot that was free
  };

  // The first slot is never given out.
  explicit SlotLedger(uint32_t slots);

  // How many pages can be placed before the next ranking.
  size_t room() const { return next_.size(); }
  // Queues the least recently used quarter of the slots for reuse. `stamps` has the last round that read each slot.
  // Returns the latest stamp among those queued.
  uint32_t rank(std::span<const uint32_t> stamps);
  Placement place(uint32_t page);

 private:
  std::vector<uint32_t> pages_;
  std::vector<uint32_t> next_;  // the first to be used comes last
};

}  // namespace raykiln
