#include "render/streaming/pager.h"

#include <algorithm>

#include "core/threads.h"

namespace raykiln {
namespace {

constexpr uint64_t fewest_slots = 512, slots_per_request = 10, longest_delivery = 1 << 14;
// A page that is evicted so soon after it was read is likely to belong to a step that still waits for others.
constexpr uint32_t rounds_of_a_step = 4;
// One ray through an octree may ask for its pages one after another.
constexpr uint32_t most_idle_rounds = 20'000;

PagingRecord lay_out(const DeviceInfo& device, uint32_t brick_pages, uint32_t octree_pages, uint64_t bytes) {
  const uint64_t pages = uint64_t(brick_pages) + octree_pages, word = sizeof(uint32_t);
  const uint64_t per_slot = sizeof(Page) + 2 * word, per_request = sizeof(Page) + 5 * word;
  bytes -= std::min(bytes, (PAGE_TABLE + pages) * word);
  const uint64_t requests = std::clamp(bytes / (slots_per_request * per_slot + per_request),
                                       fewest_slots / slots_per_request, longest_delivery);
  const uint64_t affordable = (bytes - std::min(bytes, requests * per_request)) / per_slot;
  const uint64_t addressable = std::min<uint64_t>(device.max_allocation_bytes / sizeof(Page), UINT32_MAX / PAGE_WORDS);
  const auto slots = uint32_t(std::max(std::min({affordable, addressable, pages + 1}), fewest_slots));
  const auto stamps = uint32_t(PAGE_TABLE + pages),
             most_requests = uint32_t(std::min(requests, slots / slots_per_request));
  return {.first_octree_page = brick_pages,
          .most_requests = most_requests,
          .stamps = stamps,
          .requests = stamps + slots,
          .marks = stamps + slots + most_requests,
          .mark_count = slots};
}

}  // namespace

Pager::Pager(Device& device, std::shared_ptr<const PageSource> bricks, std::shared_ptr<const PageSource> octrees,
             uint64_t bytes)
    : device_(device),
      bricks_(std::move(bricks)),
      octrees_(std::move(octrees)),
      record_(lay_out(device.info(), bricks_->page_count(), octrees_->page_count(), bytes)),
      ledger_(slot_count()),
      pool_(device.allocate(slot_count() * sizeof(Page), "the pool of pages")),
      paging_(device.allocate((size_t(record_.marks) + record_.mark_count) * sizeof(uint32_t), "the page table")),
      deliveries_(device.allocate_unset(record_.most_requests * sizeof(Delivery), "the pages on their way")),
      place_(device.build("#include \"build/place_pages.cl\"", "-w"), "place_pages"),
      bytes_(pool_.getInfo<CL_MEM_SIZE>() + paging_.getInfo<CL_MEM_SIZE>() + deliveries_.getInfo<CL_MEM_SIZE>()),
      window_(record_.most_requests) {
  set_arguments(place_, 0, deliveries_, cl_uint(0), pool_, paging_);
}

void Pager::pack(uint32_t page, SlotLedger::Placement placement, Delivery& delivery) const {
  if (page < record_.first_octree_page)
    bricks_->read(page, delivery.words);
  else
    octrees_->read(page - record_.first_octree_page, delivery.words);
  delivery.page = page, delivery.slot = placement.slot, delivery.evicted = placement.evicted;
}

bool Pager::feed(uint32_t request_count) {
  const uint32_t count = std::min(request_count, record_.most_requests);
  if (count == 0) return false;
  bool is_crowded = request_count > count;
  if (ledger_.room() < count) {
    const uint32_t last_read = ledger_.rank(device_.download<uint32_t>(paging_, slot_count(), record_.stamps));
    is_crowded |= last_read + rounds_of_a_step > record_.round;
  }

  const std::vector<uint32_t> requests = device_.download<uint32_t>(paging_, count, record_.requests);
  std::vector<SlotLedger::Placement> placements(count);
  std::ranges::transform(requests, placements.begin(), [&](uint32_t number) { return ledger_.place(number); });
  auto* outgoing = static_cast<Delivery*>(device_.queue().enqueueMapBuffer(
      deliveries_, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, count * sizeof(Delivery)));
  parallel_for(count, 64, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) pack(requests[i], placements[i], outgoing[i]);
  });
  device_.queue().enqueueUnmapMemObject(deliveries_, outgoing);
  place_.setArg(1, count);
  device_.wait(device_.launch(place_, 4 * size_t(count), device_.group_size(place_, 256)));
  pages_sent_ += count;
  return is_crowded;
}

std::vector<double> Pager::complete(uint32_t first, uint32_t count, uint32_t lanes, const LaunchRange& launch) {
  std::vector<double> seconds;
  // A task has no more items than there are marks.
  for (uint32_t end = first + count, task_end = first, idle_rounds = 0; first < end;) {
    if (first == task_end) record_.task++, task_end = std::min(end, first + record_.mark_count / lanes * lanes);
    const uint32_t together = std::min(std::max(window_ / lanes, 1u) * lanes, task_end - first);
    record_.round++;
    device_.overwrite(paging_, std::vector{record_});
    seconds.push_back(launch(first, together));
    const PagingRecord outcome = device_.download<PagingRecord>(paging_, 1)[0];
    attempts_ = outcome.attempts;

    if (feed(outcome.request_count))
      window_ = std::max(std::min(window_, together) / 4 * 3, 1u);
    else
      window_ = std::min(window_ + window_ / 16 + 1, record_.mark_count);
    if (outcome.unfinished == 0) first += together;
    idle_rounds = outcome.advances > 0 || outcome.unfinished == 0 ? 0 : idle_rounds + 1;
    if (idle_rounds > most_idle_rounds)
      throw device_error("a pool of ", format_bytes(bytes_),
                         " cannot hold the bricks that a few rays need; give --device-memory more");
  }
  return seconds;
}

}  // namespace raykiln
