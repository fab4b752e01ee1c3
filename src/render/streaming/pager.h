// Feeds a fixed pool on the device with the pages that rays ask for, in place of those least recently used.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "device/device.h"
#include "pack/page_source.h"
#include "render/streaming/slot_ledger.h"

namespace raykiln {

// Dispatches `count` items from `first` on, and returns the seconds that it took.
using LaunchRange = std::function<double(uint32_t first, uint32_t count)>;

class Pager {
 public:
  // It takes at most `bytes`, or what a few hundred slots need.
  Pager(Device& device, std::shared_ptr<const PageSource> bricks, std::shared_ptr<const PageSource> octrees,
        uint64_t bytes);

  const cl::Buffer& pool() const { return pool_; }
  const cl::Buffer& paging() const { return paging_; }
  uint64_t bytes() const { return bytes_; }
  uint32_t slot_count() const { return record_.mark_count; }

  // Dispatches the items again and again, until each has had its pages. Where they crowd each other out of the pool,
  // it takes fewer at a time, in multiples of `lanes`. Returns the seconds of each dispatch.
  std::vector<double> complete(uint32_t first, uint32_t count, uint32_t lanes, const LaunchRange& launch);

  // Of the last dispatch, as in PagingRecord.
  uint32_t attempts() const { return attempts_; }
  // Since the last call.
  uint64_t take_pages_sent() { return std::exchange(pages_sent_, 0); }

 private:
  struct Delivery {
    Page words;
    uint32_t page, slot, evicted, padding;
  };

  // Returns whether the pool is too small for what the last dispatch had under way.
  bool feed(uint32_t request_count);
  void pack(uint32_t page, SlotLedger::Placement placement, Delivery& delivery) const;

  const Device& device_;
  std::shared_ptr<const PageSource> bricks_, octrees_;
  PagingRecord record_;
  SlotLedger ledger_;
  cl::Buffer pool_, paging_, deliveries_;
  cl::Kernel place_;
  uint64_t bytes_;
  uint32_t window_;  // the items that run together
  uint32_t attempts_ = 0;
  uint64_t pages_sent_ = 0;
};

}  // namespace raykiln
